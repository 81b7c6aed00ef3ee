package dev.heaplab.workload.script;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.plan.ConcurrentMarking;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.inspect.CellView;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.settings.InvalidSettingException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs a script that {@link ScriptChecker} has passed. */
final class ScriptRunner {
  private final Mutator mutator;
  private final NamedRoots roots;
  private final int maxReportedCells;
  private long reportedCells;
  private int position;

  ScriptRunner(Mutator mutator, NamedRoots roots, int maxReportedCells) {
    this.mutator = mutator;
    this.roots = roots;
    this.maxReportedCells = maxReportedCells;
  }

  void run(List<ScriptOp> ops) {
    for (position = 0; position < ops.size(); position++) {
      mutator.setProgress(position, ops.size());
      mutator.poll();
      execute(ops.get(position));
    }
  }

  private void execute(ScriptOp op) {
    switch (op) {
      case ScriptOp.Alloc alloc -> {
        int shape =
            mutator.shapes().instanceOfSize(alloc.refs(), requireNonNullElse(alloc.bytes(), 0L));
        roots.setToNew(requireNonNull(alloc.id()), mutator.allocate(shape));
      }
      case ScriptOp.Store store -> {
        int slot = requireNonNull(store.slot());
        mutator.storeField(
            holder(requireNonNull(store.object()), slot), slot, roots.get(store.value()));
      }
      case ScriptOp.Load load -> {
        int slot = requireNonNull(load.slot());
        roots.set(
            requireNonNull(load.id()),
            mutator.loadField(holder(requireNonNull(load.object()), slot), slot));
      }
      case ScriptOp.Drop drop -> roots.drop(requireNonNull(drop.id()));
      case ScriptOp.Collect collect -> mutator.controls().collect(collect.kind());
      case ScriptOp.StartMarking start -> startMarking(start.kind());
      case ScriptOp.MarkStep _ -> markStep();
      case ScriptOp.FinishMarking _ -> openCycle().finish();
      case ScriptOp.Inspect _ -> inspect();
    }
  }

  private int holder(String id, int slot) {
    int holder = roots.get(id);
    if (holder == Refs.NULL) {
      throw refusal("object", "is \"" + id + "\", which was loaded from an empty slot and is null");
    }
    ScriptChecker.requireSlot(
        position, id, slot, mutator.shapes().slotCount(mutator.shapeOf(holder)));
    return holder;
  }

  private void startMarking(CollectionKind kind) {
    ConcurrentMarking marking = mutator.controls().concurrentMarking().orElseThrow();
    if (marking.isStepping()) {
      throw refusal("op", "starts marking, but a cycle is open already; finish_marking ends it");
    }
    marking.startStepping(kind);
  }

  private ConcurrentMarking openCycle() {
    return mutator
        .controls()
        .concurrentMarking()
        .filter(ConcurrentMarking::isStepping)
        .orElseThrow(
            () ->
                refusal(
                    "op",
                    "needs a cycle that start_marking opened; a collect, a full heap or another job"
                        + " ends one"));
  }

  private void markStep() {
    int scanned = openCycle().step();
    if (!mayReport(1)) {
      return;
    }
    if (scanned == Refs.NULL) {
      mutator.report().addMarkStep(new RunResult.MarkStep(null, null, null));
    } else {
      CellView cell = mutator.controls().inspect(scanned);
      mutator
          .report()
          .addMarkStep(
              new RunResult.MarkStep(roots.birthName(scanned), cell.offset(), cell.state()));
    }
  }

  private void inspect() {
    if (mayReport(Math.max(1, roots.ids().size()))) {
      Map<String, CellView> cells = new LinkedHashMap<>();
      for (String id : roots.ids()) {
        if (roots.get(id) != Refs.NULL) {
          cells.put(id, mutator.controls().inspect(roots.get(id)));
        }
      }
      mutator.report().addInspection(cells);
    }
  }

  private boolean mayReport(int cells) {
    reportedCells += cells;
    if (reportedCells > maxReportedCells) {
      mutator
          .report()
          .warn(
              "a result holds at most "
                  + maxReportedCells
                  + " inspected cells and mark steps; the later ones were left out");
    }
    return reportedCells <= maxReportedCells;
  }

  private InvalidSettingException refusal(String name, String problem) {
    return new InvalidSettingException(ScriptChecker.field(position, name), problem);
  }
}
