package dev.heaplab.workload.dump;

import dev.heaplab.memory.IntList;
import dev.heaplab.object.Refs;
import dev.heaplab.object.Shapes;
import dev.heaplab.object.WeakRoots;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.stats.CollectionKind;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.SplitMix;
import dev.heaplab.workload.StoreStream;

/**
 * Allocates and stores on a loaded graph without changing its form or size. A store replaces a leaf
 * with a new object of the same shape; any other slot is rewritten with what it holds, which costs
 * the barrier and the card scan the same. All other allocation is garbage at once.
 */
final class DumpChurn implements WeakRoots, AutoCloseable {
  /** An entry in each of the two lists, which grow by doubling. */
  static final int BYTES_PER_OBJECT = 16;

  private static final int SAMPLED_SHAPES = 1 << 14;

  /**
   * Larger objects are too rare to sample fairly, and one of them would be a whole young
   * generation.
   */
  private static final int MAX_SAMPLED_BYTES = 64 << 10;

  private final Mutator mutator;
  private final Shapes shapes;
  private final SplitMix random;
  private final int[] sampledShapes = new int[SAMPLED_SHAPES];
  private final IntList holders = new IntList();

  /** For each holder, the slots of all those before it; unsigned. */
  private final IntList slotsBefore = new IntList();

  private long sampled;
  private long allocatedBytes;

  DumpChurn(Mutator mutator) {
    this.mutator = mutator;
    shapes = mutator.shapes();
    random = new SplitMix(mutator.seed());
    mutator.roots().addWeak(this);
    sampledShapes[0] = shapes.instance(0, 0);
  }

  /** Takes note of a loaded object. Shapes go into a reservoir sample. */
  void add(int object) {
    int shape = mutator.shapeOf(object);
    if (shapes.slotCount(shape) > 0) {
      holders.push(object);
    }
    if (shapes.sizeBytes(shape) <= MAX_SAMPLED_BYTES) {
      long index = ++sampled <= SAMPLED_SHAPES ? sampled - 1 : random.below(sampled);
      if (index < SAMPLED_SHAPES) {
        sampledShapes[(int) index] = shape;
      }
    }
  }

  @Override
  public void sweep(Fates fates) {
    // Young collections leave the holders alone: the first collection of the churn made them old.
    if (fates.full()) {
      int kept = 0;
      for (int i = 0; i < holders.size(); i++) {
        int holder = fates.fate().applyAsInt(holders.get(i));
        if (holder != Refs.NULL) {
          holders.set(kept++, holder);
        }
      }
      while (holders.size() > kept) {
        holders.pop();
      }
    }
  }

  /** The churn's progress is reported after the given share of the run's. */
  void run(HeapDump.Churn churn, double doneShare) {
    // Drops what no root reaches, and leaves every card clean. No holder dies after this.
    mutator.controls().collect(CollectionKind.FULL);
    StoreStream stores =
        new StoreStream(random, churn.storesPerMiB(), churn.locality(), countSlots());
    mutator.controls().restartMeasurement();
    long total = churn.allocateBytes();
    for (long step = 0; allocatedBytes < total; step++) {
      if (step % MutatorProgram.BATCH == 0) {
        mutator.setProgress((long) (doneShare * total + (1 - doneShare) * allocatedBytes), total);
        mutator.poll();
      }
      if (stores.isDue(allocatedBytes)) {
        store(stores.nextSlot());
      } else {
        allocate(sampledShapes[(int) random.below(Math.clamp(sampled, 1, SAMPLED_SHAPES))]);
      }
    }
  }

  private long countSlots() {
    long slots = 0;
    for (int i = 0; i < holders.size(); i++) {
      slotsBefore.push((int) slots);
      slots += shapes.slotCount(mutator.shapeOf(holders.get(i)));
    }
    return slots;
  }

  private void store(long slotOfAll) {
    int index = holderOf(slotOfAll);
    int slot = (int) (slotOfAll - Integer.toUnsignedLong(slotsBefore.get(index)));
    int value = mutator.load(holders.get(index), slot);
    if (value != Refs.NULL) {
      int shape = mutator.shapeOf(value);
      if (shapes.slotCount(shape) == 0 && shapes.sizeBytes(shape) <= MAX_SAMPLED_BYTES) {
        value = allocate(shape);
      }
    }
    mutator.store(holders.get(index), slot, value);
  }

  private int holderOf(long slotOfAll) {
    int low = 0;
    int high = slotsBefore.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (Integer.toUnsignedLong(slotsBefore.get(middle)) <= slotOfAll) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  private int allocate(int shape) {
    allocatedBytes += shapes.sizeBytes(shape);
    return mutator.allocate(shape);
  }

  @Override
  public void close() {
    mutator.roots().removeWeak(this);
    holders.clear();
    slotsBefore.clear();
  }
}
