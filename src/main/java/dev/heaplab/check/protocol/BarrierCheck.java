package dev.heaplab.check.protocol;

import static java.util.function.Function.identity;

import dev.heaplab.check.Check;
import dev.heaplab.check.CheckRequest;
import dev.heaplab.check.CheckResult;
import dev.heaplab.check.CheckResult.ScenarioVerdict;
import dev.heaplab.check.Limits;
import dev.heaplab.check.ScenarioDescription;
import dev.heaplab.check.Violation;
import dev.heaplab.check.minimize.Minimum;
import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.check.protocol.Scenarios.Finding;
import dev.heaplab.heap.memory.Ordering;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the scenarios that apply to a barrier, under one model and one choice of orderings. */
public final class BarrierCheck implements Check {
  private static final String EVERY_SCENARIO = "all";

  private static final String DEPENDENCIES =
      "Dependencies in the Java code were found by running it again with other values at each load."
          + " An address or value that follows the loaded one is a dependency, as a header's"
          + " address is on botLoad, and a change of path is a branch. The compiler is assumed to"
          + " keep them; Java does not promise that.";

  private final List<String> warnings = new ArrayList<>();
  private final MemoryModel model;
  private final Scenarios scenarios;
  private final long maxSteps;
  private final String barrier;
  private final Orderings orderings;
  private final String scenario;
  private final List<ScenarioDescription> chosen;
  private final boolean minimize;

  public BarrierCheck(MemoryModel model, CheckRequest request, Scenarios scenarios, long maxSteps) {
    this.model = model;
    this.scenarios = scenarios;
    this.maxSteps = maxSteps;
    if (request.barrier() == null) {
      throw new InvalidSettingException(
          "barrier",
          "is missing: give one of "
              + String.join(", ", scenarios.barriers())
              + ", or a litmus program");
    }
    barrier = Spelling.choose("barrier", request.barrier(), scenarios.barriers(), identity());
    Map<String, @Nullable Object> given = request.orderings();
    orderings = given == null ? Orderings.DEFAULTS : Orderings.parse(given, warnings::add);
    minimize = Boolean.TRUE.equals(request.minimize());
    List<ScenarioDescription> applicable =
        scenarios.descriptions().stream()
            .filter(each -> each.barriers().contains(barrier))
            .toList();
    scenario = chooseScenario(request.scenario(), applicable);
    chosen =
        applicable.stream()
            .filter(each -> scenario.equals(EVERY_SCENARIO) || scenario.equals(each.name()))
            .toList();
  }

  private String chooseScenario(@Nullable String given, List<ScenarioDescription> applicable) {
    if (given == null) {
      return EVERY_SCENARIO;
    }
    List<String> names =
        Stream.concat(Stream.of(EVERY_SCENARIO), applicable.stream().map(ScenarioDescription::name))
            .toList();
    try {
      return Spelling.choose("scenario", given, names, identity());
    } catch (InvalidSettingException _) {
      throw new InvalidSettingException(
          "scenario",
          "is \"%s\", but for the %s barrier must be one of %s"
              .formatted(given, barrier, String.join(", ", names)));
    }
  }

  @Override
  public CheckRequest request() {
    Map<String, @Nullable Object> sites = new LinkedHashMap<>();
    orderings.toNames().forEach(sites::put);
    return new CheckRequest(model.apiName(), barrier, sites, scenario, minimize, null);
  }

  @Override
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  @Override
  public CheckResult run(Duration timeLimit, DoubleConsumer progress, BooleanSupplier cancelled) {
    Budget.Allowance allowance = Budget.Allowance.fromNow(maxSteps, timeLimit, cancelled);
    BarrierSubject subject = new BarrierSubject(scenarios, barrier, chosen, orderings, allowance);
    double ownShare = minimize ? 1 - Minimum.SHARE : 1;
    List<Finding> findings = new ArrayList<>();
    List<ScenarioVerdict> verdicts = new ArrayList<>();
    List<String> limits = new ArrayList<>();
    for (ScenarioDescription each : chosen) {
      Finding finding = subject.explore(each, orderings, model);
      findings.add(finding);
      verdicts.add(
          new ScenarioVerdict(each.name(), finding.verdict(), finding.coverage().executions()));
      if (finding.verdict().equals(CheckResult.INCONCLUSIVE)) {
        limits.add("In " + each.name() + ", " + finding.coverage().cutBy() + ".");
      }
      progress.accept(ownShare * findings.size() / chosen.size());
    }
    boolean complete = limits.isEmpty();
    Violation violation =
        findings.stream().map(Finding::violation).filter(Objects::nonNull).findFirst().orElse(null);
    List<String> notes = new ArrayList<>();
    Minimum minimum = minimize ? Minimum.of(subject, model, progress, notes::add) : null;
    limits.addAll(notes);
    limits.addAll(standingLimits(minimum == null ? Map.of() : minimum.orderings()));
    progress.accept(1);
    return new CheckResult(
        CheckResult.verdictOf(violation != null, complete),
        model.apiName(),
        verdicts.stream().mapToLong(ScenarioVerdict::executions).sum(),
        violation,
        verdicts,
        null,
        null,
        null,
        null,
        minimum == null ? null : minimum.names(),
        null,
        minimum == null ? null : minimum.weakenings(),
        minimum == null ? null : minimum.instructions(),
        minimize ? notes : null,
        limits);
  }

  private List<String> standingLimits(Map<String, Ordering> weakest) {
    List<String> limits =
        Limits.of(
            model,
            Stream.concat(
                Site.CONFIGURABLE.stream().map(orderings::of), weakest.values().stream()));
    if (model == MemoryModel.AARCH64 || !weakest.isEmpty()) {
      limits.add(DEPENDENCIES);
    }
    limits.addFirst(
        (scenario.equals(EVERY_SCENARIO) ? "Only the scenarios were" : "Only " + scenario + " was")
            + " explored: at most three threads on a few objects; see /v1/checks/scenarios.");
    return limits;
  }
}
