package dev.heaplab.check;

import dev.heaplab.check.herd.HerdParser;
import dev.heaplab.check.litmus.LitmusCheck;
import dev.heaplab.check.litmus.LitmusParser;
import dev.heaplab.check.litmus.LitmusProgram;
import dev.heaplab.check.litmus.SourceException;
import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.check.protocol.BarrierCheck;
import dev.heaplab.check.protocol.EngineLoader;
import dev.heaplab.check.protocol.Scenarios;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The ordering checker. One instance serves any number of threads. */
public final class Checker {
  private static final Scenarios PRIVATE_ENGINE = EngineLoader.load(UnaryOperator.identity());

  private final Scenarios scenarios;
  private final long maxSteps;

  public Checker() {
    this(Budget.DEFAULT_STEPS);
  }

  Checker(long maxSteps) {
    this(PRIVATE_ENGINE, maxSteps);
  }

  Checker(Scenarios scenarios, long maxSteps) {
    this.scenarios = scenarios;
    this.maxSteps = maxSteps;
  }

  /**
   * Validates a request without searching.
   *
   * @throws InvalidSettingException naming the field at fault
   * @throws SourceException naming the place in a litmus file
   */
  public Check prepare(CheckRequest request) {
    MemoryModel model =
        request.model() == null
            ? MemoryModel.RC11
            : Spelling.choose(
                "model", request.model(), List.of(MemoryModel.values()), MemoryModel::apiName);
    Litmus litmus = request.litmus();
    if (litmus == null) {
      return new BarrierCheck(model, request, scenarios, maxSteps);
    }
    refuseBesideLitmus("barrier", request.barrier());
    refuseBesideLitmus("orderings", request.orderings());
    refuseBesideLitmus("scenario", request.scenario());
    List<String> warnings = new ArrayList<>();
    LitmusProgram program = read(litmus, warnings::add);
    return new LitmusCheck(
        model, program, Boolean.TRUE.equals(request.minimize()), warnings, maxSteps);
  }

  private static LitmusProgram read(Litmus litmus, Consumer<String> warnings) {
    String source = litmus.source();
    if (source == null) {
      return LitmusParser.parse(litmus, warnings);
    }
    if (litmus.threads() != null || litmus.forbidden() != null) {
      throw new InvalidSettingException(
          litmus.threads() == null ? "litmus.forbidden" : "litmus.threads",
          "cannot go with litmus.source, which has its own threads and condition");
    }
    if (source.length() > Litmus.MAX_SOURCE_CHARS) {
      throw new InvalidSettingException(
          SourceException.FIELD,
          "has %d characters, but may have at most %d"
              .formatted(source.length(), Litmus.MAX_SOURCE_CHARS));
    }
    return HerdParser.parse(source, warnings);
  }

  /** The scenarios of barrier checks, in the order they run. */
  public List<ScenarioDescription> scenarios() {
    return scenarios.descriptions();
  }

  /** A result as plain text, with a violation in columns, one for each thread. */
  public static String text(CheckResult result) {
    return TextReport.of(result);
  }

  private static void refuseBesideLitmus(String field, @Nullable Object value) {
    if (value != null) {
      throw new InvalidSettingException(
          field, "is " + value + ", but belongs to a barrier check and cannot go with litmus");
    }
  }
}
