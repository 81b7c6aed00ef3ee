package dev.heaplab.workload;

import dev.heaplab.memory.InvalidSettingException;
import dev.heaplab.simulation.HeapConfig;
import dev.heaplab.simulation.InvalidInputException;
import dev.heaplab.simulation.Mutator;
import dev.heaplab.simulation.RunConfig;
import dev.heaplab.simulation.Workload;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Allocations, stores and collections spelled out one by one, on roots that have names. */
public record Script(List<ScriptOp> ops) implements WorkloadSpec {
  public Script(@Nullable List<ScriptOp> ops) {
    this.ops = Fields.required("ops", ops);
  }

  @Override
  public void validate(HeapConfig heap, RunConfig run) {
    Fields.requireLoneMutator("script", run);
    // An earlier script's ids are known only when this one's turn comes.
    new ScriptChecker(heap, run.keepRoots() ? null : Map.of()).check(ops);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    return new Workload() {
      @Override
      public void run(Mutator mutator) {
        NamedRoots roots = mutator.kept(NamedRoots.class, () -> new NamedRoots(mutator));
        try {
          new ScriptChecker(mutator.heapConfig(), roots.slotCounts(mutator)).check(ops);
          new ScriptRunner(mutator, roots, context.maxInspectedCells()).run(ops);
        } catch (InvalidSettingException e) {
          throw new InvalidInputException(String.valueOf(e.getMessage()));
        }
      }

      @Override
      public boolean continuesMarking() {
        return true;
      }
    };
  }
}
