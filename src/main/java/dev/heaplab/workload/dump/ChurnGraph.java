package dev.heaplab.workload.dump;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.SplitMix;

/** What churn needs to know of a loaded graph: the objects that have slots, and typical shapes. */
final class ChurnGraph implements WeakRoots, AutoCloseable {

  /**
   * Larger objects are too rare to sample fairly, and one of them would be a whole young
   * generation.
   */
  static final int MAX_SAMPLED_BYTES = 64 << 10;

  private static final int SAMPLED_SHAPES = 1 << 14;

  final SplitMix random;

  private final Mutator mutator;
  private final Shapes shapes;
  private final int[] sampledShapes = new int[SAMPLED_SHAPES];
  private final IntList holders = new IntList();

  /** For each holder, the slots of all those before it; unsigned. */
  private final IntList slotsBefore = new IntList();

  private long sampled;

  /** The holders before this one are old, so that young collections leave them alone. */
  private int firstYoung;

  ChurnGraph(Mutator mutator) {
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
    int kept = fates.full() ? 0 : firstYoung;
    firstYoung = kept;
    for (int i = kept; i < holders.size(); i++) {
      int holder = fates.fate().applyAsInt(holders.get(i));
      if (holder != Refs.NULL) {
        firstYoung += firstYoung == kept && fates.isOld().test(holder) ? 1 : 0;
        holders.set(kept++, holder);
      }
    }
    while (holders.size() > kept) {
      holders.pop();
    }
  }

  /** Numbers the holders' slots, and gives their count. No holder may die after this. */
  long numberSlots() {
    long slots = 0;
    for (int i = 0; i < holders.size(); i++) {
      slotsBefore.push((int) slots);
      slots += shapes.slotCount(mutator.shapeOf(holders.get(i)));
    }
    return slots;
  }

  /** The index of the holder that has the slot with this number. */
  int indexOf(long slotNumber) {
    int low = 0;
    int high = slotsBefore.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (firstSlotNumber(middle) <= slotNumber) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  long firstSlotNumber(int index) {
    return Integer.toUnsignedLong(slotsBefore.get(index));
  }

  int holder(int index) {
    return holders.get(index);
  }

  int drawShape() {
    return sampledShapes[(int) random.below(Math.clamp(sampled, 1, SAMPLED_SHAPES))];
  }

  @Override
  public void close() {
    mutator.roots().removeWeak(this);
    holders.clear();
    slotsBefore.clear();
  }
}
