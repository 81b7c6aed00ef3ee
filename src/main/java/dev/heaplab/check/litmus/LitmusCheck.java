package dev.heaplab.check.litmus;

import static java.util.stream.Collectors.joining;

import dev.heaplab.check.Check;
import dev.heaplab.check.CheckRequest;
import dev.heaplab.check.CheckResult;
import dev.heaplab.check.Limits;
import dev.heaplab.check.litmus.OutcomeSearch.Goal;
import dev.heaplab.check.minimize.Minimum;
import dev.heaplab.check.model.Action;
import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.Explorer;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.settings.InvalidSettingException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Lists the final states of a litmus program under one model. */
public final class LitmusCheck implements Check {
  private static final int MAX_SHOWN = 5;

  private final MemoryModel model;
  private final LitmusProgram program;
  private final boolean minimize;
  private final List<String> warnings;
  private final long maxSteps;

  /** Why no execution could fail the test; null if one might. */
  private final @Nullable String vacuity;

  public LitmusCheck(
      MemoryModel model,
      LitmusProgram program,
      boolean minimize,
      List<String> warnings,
      long maxSteps) {
    this.model = model;
    this.program = program;
    this.minimize = minimize;
    this.warnings = new ArrayList<>(warnings);
    this.maxSteps = maxSteps;
    LitmusProgram.Condition condition = program.condition();
    if (minimize && !asksOfAState() && !program.hasPlainAccess()) {
      throw new InvalidSettingException(
          "minimize",
          "is true, but nothing in the program could go wrong: give it a forbidden state, or a"
              + " condition such as exists");
    }
    boolean asksOfRaces = model == MemoryModel.RC11 && program.hasPlainAccess();
    if (condition == null) {
      vacuity = asksOfRaces ? null : "it has no forbidden state";
    } else {
      vacuity = asksOfAState() ? vacuity(condition) : "it has no condition on its final state";
    }
  }

  private boolean asksOfAState() {
    return program.condition() != null && !program.condition().names().isEmpty();
  }

  private @Nullable String vacuity(LitmusProgram.Condition condition) {
    PossibleValues possible = new PossibleValues(program);
    String unwritten =
        possible
            .unwritten(condition.proposition())
            .distinct()
            .limit(MAX_SHOWN)
            .collect(joining(" or "));
    if (!possible.canBe(!condition.required(), condition.proposition())) {
      return unwritten.isEmpty() || condition.required()
          ? "whatever the loads see, its condition comes out the same"
          : "no store leads to " + unwritten + ", so its state could not occur under any ordering";
    }
    if (!unwritten.isEmpty()) {
      warnings.add("no store leads to " + unwritten + ", so that part of the condition is vacuous");
    }
    return null;
  }

  @Override
  public CheckRequest request() {
    return new CheckRequest(
        model.apiName(), null, null, null, minimize, program.writer().apply(Map.of()));
  }

  @Override
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  @Override
  public CheckResult run(Duration timeLimit, DoubleConsumer progress, BooleanSupplier cancelled) {
    Budget.Allowance allowance = Budget.Allowance.fromNow(maxSteps, timeLimit, cancelled);
    double ownShare = minimize ? 1 - Minimum.SHARE : 1;
    OutcomeSearch search = new OutcomeSearch(program, model, Map.of(), Goal.EVERY_OUTCOME);
    Explorer.Coverage coverage =
        search.run(allowance.forSearch(spent -> progress.accept(ownShare * spent)));
    boolean complete = coverage.cutBy() == null;
    List<String> limits = Limits.of(model, program.accessOrderings());
    if (!complete) {
      limits.addFirst("Outcomes may be missing: " + coverage.cutBy() + ".");
    }
    if (model.isProcessor()
        && program.operations().anyMatch(each -> each.kind() == Action.Kind.WEAK_CAS)) {
      limits.add("A weak compare-exchange was taken to be one instruction, and so to be strong.");
    }
    Boolean race = model == MemoryModel.RC11 ? race(search, complete) : raceInC(allowance, limits);
    boolean isVacuous =
        vacuity != null && search.violation() == null && (complete || asksOfAState());
    if (isVacuous) {
      limits.addFirst("The test is vacuous: " + vacuity + ".");
    }
    List<String> notes = new ArrayList<>();
    Minimum minimum = null;
    if (minimize && vacuity != null && asksOfAState()) {
      notes.add("Nothing was minimised: any orderings would pass a vacuous condition.");
    } else if (minimize) {
      minimum = Minimum.of(new LitmusSubject(program, allowance), model, progress, notes::add);
    }
    limits.addAll(notes);
    progress.accept(1);
    return new CheckResult(
        isVacuous
            ? CheckResult.VACUOUS
            : CheckResult.verdictOf(search.violation() != null, complete),
        model.apiName(),
        coverage.executions(),
        search.violation(),
        null,
        search.outcomes(),
        race,
        search.observed(complete),
        search.witness(),
        minimum == null ? null : minimum.names(),
        minimum == null ? null : program.writer().apply(minimum.orderings()),
        minimum == null ? null : minimum.weakenings(),
        minimum == null ? null : minimum.instructions(),
        minimize ? notes : null,
        limits);
  }

  /** A race belongs to the program and not to a processor, so it is always rc11 that is asked. */
  private @Nullable Boolean raceInC(Budget.Allowance allowance, List<String> limits) {
    if (!program.hasPlainAccess()) {
      return false;
    }
    OutcomeSearch search = new OutcomeSearch(program, MemoryModel.RC11, Map.of(), Goal.ANY_RACE);
    String cutBy = search.run(allowance.forSearch()).cutBy();
    if (search.raced()) {
      limits.add("The program has a data race, so C leaves it undefined; rc11 shows the race.");
    } else if (cutBy != null) {
      limits.add("Whether the program has a data race is not known: " + cutBy + ".");
    }
    return race(search, cutBy == null);
  }

  private @Nullable Boolean race(OutcomeSearch search, boolean complete) {
    if (search.raced()) {
      return true;
    }
    return (complete || !program.hasPlainAccess()) ? Boolean.FALSE : null;
  }
}
