package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Shapes;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.Specializer;

/** Compiled apart for each kind of run, so the rules of {@link Specializer} apply. */
final class StoreLoops implements StoreBatch {
  private static final int BATCH = 128;

  private final Mutator mutator;
  private final Shapes shapes;
  private final int[] holders = new int[BATCH];
  private final int[] spineSlots = new int[BATCH];
  private final int[] holderSlots = new int[BATCH];
  private final int[] values = new int[BATCH];
  private final int[] holderShapes = new int[BATCH];
  private int waiting;
  private long made;

  StoreLoops(Mutator mutator) {
    this.mutator = mutator;
    shapes = mutator.shapes();
  }

  @Override
  public void add(int head, int spineSlot, int slot, int value) {
    holders[waiting] = head;
    spineSlots[waiting] = spineSlot;
    holderSlots[waiting] = slot;
    values[waiting] = value;
    if (++waiting == BATCH) {
      flush();
    }
  }

  @Override
  public void flush() {
    for (int i = 0; i < waiting; i++) {
      if (spineSlots[i] != HEAD) {
        holders[i] = mutator.loadElement(holders[i], spineSlots[i]);
      }
    }
    // These loads bring the holders into the cache together, which the stores would do in turn.
    for (int i = 0; i < waiting; i++) {
      holderShapes[i] = mutator.shapeOf(holders[i]);
    }
    for (int i = 0; i < waiting; i++) {
      if (shapes.isReferenceArray(holderShapes[i])) {
        mutator.storeElement(holders[i], holderSlots[i], values[i]);
      } else {
        mutator.storeField(holders[i], holderSlots[i], values[i]);
      }
    }
    made += waiting;
    waiting = 0;
  }

  @Override
  public long made() {
    return made;
  }
}
