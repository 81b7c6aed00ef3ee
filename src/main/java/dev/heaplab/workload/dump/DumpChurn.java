package dev.heaplab.workload.dump;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.StoreStream;

/**
 * Allocates and stores on a loaded graph without changing its form or size. A store replaces a leaf
 * with a new object of the same shape; any other slot is rewritten with what it holds, which costs
 * the barrier and the card scan the same. All other allocation is garbage at once.
 */
final class DumpChurn implements MutatorProgram<ChurnJob> {
  private final Mutator mutator;
  private final Shapes shapes;
  private long allocatedBytes;

  DumpChurn(Mutator mutator) {
    this.mutator = mutator;
    shapes = mutator.shapes();
  }

  @Override
  public void run(ChurnJob job) {
    // Drops what no root reaches. No holder dies after this.
    mutator.controls().collect(CollectionKind.FULL);
    ChurnGraph graph = job.graph();
    HeapDump.Churn churn = job.churn();
    StoreStream stores =
        new StoreStream(graph.random, churn.storesPerMiB(), churn.locality(), graph.numberSlots());
    mutator.controls().restartMeasurement();
    long total = churn.allocateBytes();
    double doneShare = job.doneShare();
    for (long step = 0; allocatedBytes < total; step++) {
      if (step % BATCH == 0) {
        mutator.setProgress((long) (doneShare * total + (1 - doneShare) * allocatedBytes), total);
        mutator.poll();
      }
      if (stores.isDue(allocatedBytes)) {
        store(graph, stores.nextSlot());
      } else {
        allocate(graph.drawShape());
      }
    }
  }

  private void store(ChurnGraph graph, long slotNumber) {
    int index = graph.indexOf(slotNumber);
    int slot = (int) (slotNumber - graph.firstSlotNumber(index));
    int value = mutator.load(graph.holder(index), slot);
    if (value != Refs.NULL) {
      int shape = mutator.shapeOf(value);
      if (shapes.slotCount(shape) == 0 && shapes.sizeBytes(shape) <= ChurnGraph.MAX_SAMPLED_BYTES) {
        value = allocate(shape);
      }
    }
    // The allocation may have moved the holder.
    mutator.store(graph.holder(index), slot, value);
  }

  private int allocate(int shape) {
    allocatedBytes += shapes.sizeBytes(shape);
    return mutator.allocate(shape);
  }
}
