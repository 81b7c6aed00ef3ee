package dev.heaplab.check;

import dev.heaplab.check.litmus.LitmusCheck;
import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.check.protocol.BarrierCheck;
import dev.heaplab.check.protocol.EngineLoader;
import dev.heaplab.check.protocol.Scenarios;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.util.List;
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
    refuseBesideLitmus("minimize", Boolean.TRUE.equals(request.minimize()) ? true : null);
    return new LitmusCheck(model, litmus, maxSteps);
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
