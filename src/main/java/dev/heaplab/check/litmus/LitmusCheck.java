package dev.heaplab.check.litmus;

import dev.heaplab.check.Check;
import dev.heaplab.check.CheckRequest;
import dev.heaplab.check.CheckResult;
import dev.heaplab.check.Limits;
import dev.heaplab.check.Litmus;
import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.Explorer;
import dev.heaplab.check.model.MemoryModel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

/** Lists the final states of a litmus program under one model. */
public final class LitmusCheck implements Check {
  private final List<String> warnings = new ArrayList<>();
  private final MemoryModel model;
  private final LitmusProgram program;
  private final long maxSteps;

  public LitmusCheck(MemoryModel model, Litmus litmus, long maxSteps) {
    this.model = model;
    this.maxSteps = maxSteps;
    program = LitmusParser.parse(litmus, warnings::add);
  }

  @Override
  public CheckRequest request() {
    return new CheckRequest(model.apiName(), null, null, null, null, program.toRequest());
  }

  @Override
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  @Override
  public CheckResult run(DoubleConsumer progress, BooleanSupplier cancelled) {
    OutcomeSearch search = new OutcomeSearch(program, model);
    Explorer.Coverage coverage =
        Explorer.explore(model, search, new Budget(maxSteps, progress, cancelled));
    String cutBy =
        search.overflowed()
            ? "the search stopped at " + Litmus.MAX_OUTCOMES + " outcomes"
            : coverage.cutBy();
    List<String> limits = Limits.of(model, program.accessOrderings());
    if (cutBy != null) {
      limits.addFirst("Outcomes may be missing: " + cutBy + ".");
    }
    progress.accept(1);
    return new CheckResult(
        CheckResult.verdictOf(search.violation() != null, cutBy == null),
        model.apiName(),
        coverage.executions(),
        search.violation(),
        null,
        search.outcomes(),
        null,
        null,
        limits);
  }
}
