package dev.heaplab.workload.script;

import dev.heaplab.input.InvalidInputException;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Workload;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.workload.Fields;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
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
        NamedRoots roots = mutator.controls().kept(NamedRoots.class, () -> new NamedRoots(mutator));
        roots.makeRoomFor(ops);
        try {
          new ScriptChecker(mutator.controls().config(), roots.slotCounts(mutator)).check(ops);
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

  /** Registers this workload. */
  public static final class Type extends WorkloadType {
    private static final List<ScriptOp> SAMPLE =
        List.of(
            new ScriptOp.Alloc("a", 1, null),
            new ScriptOp.Collect(null),
            new ScriptOp.Alloc("b", null, null),
            new ScriptOp.Store("a", 0, "b"),
            new ScriptOp.Inspect());

    public Type() {
      super(
          "script",
          "Allocations, stores and collections spelled out one by one.",
          new Script(SAMPLE));
    }
  }
}
