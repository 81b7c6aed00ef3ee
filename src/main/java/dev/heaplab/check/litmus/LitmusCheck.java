package dev.heaplab.check.litmus;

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
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Lists the final states of a litmus program under one model. */
public final class LitmusCheck implements Check {
  private final MemoryModel model;
  private final LitmusProgram program;
  private final boolean minimize;
  private final List<String> warnings;
  private final long maxSteps;

  public LitmusCheck(
      MemoryModel model,
      LitmusProgram program,
      boolean minimize,
      List<String> warnings,
      long maxSteps) {
    this.model = model;
    this.program = program;
    this.minimize = minimize;
    this.warnings = List.copyOf(warnings);
    this.maxSteps = maxSteps;
    LitmusProgram.Condition condition = program.condition();
    if (minimize
        && (condition == null || condition.names().isEmpty())
        && !program.hasPlainAccess()) {
      throw new InvalidSettingException(
          "minimize",
          "is true, but nothing in the program could go wrong: give it a forbidden state, or a"
              + " condition such as exists");
    }
  }

  @Override
  public CheckRequest request() {
    return new CheckRequest(
        model.apiName(), null, null, null, minimize, program.writer().apply(Map.of()));
  }

  @Override
  public List<String> warnings() {
    return warnings;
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
    Minimum minimum =
        minimize
            ? Minimum.of(new LitmusSubject(program, allowance), model, progress, limits::add)
            : null;
    progress.accept(1);
    return new CheckResult(
        CheckResult.verdictOf(search.violation() != null, complete),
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
