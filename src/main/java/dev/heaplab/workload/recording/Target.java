package dev.heaplab.workload.recording;

import static dev.heaplab.recorder.format.Store.BLOCK_BYTES;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.Store;
import dev.heaplab.runtime.Mutator;

/**
 * A cluster as a row of blocks to store into: its members, and then its spine. Each block has two
 * slots. One keeps a young value until that is replaced or dropped, and the other takes every other
 * store. It is aimed again and again, and must be flushed before anything is allocated.
 */
final class Target {
  /** Stores wait until there are so many, so that the cache misses for their holders overlap. */
  private static final int BATCH = 128;

  /** In place of a slot of the spine, for a store into the head itself. */
  private static final int HEAD = -1;

  private final Mutator mutator;
  private final Shapes shapes;
  private final Clusters clusters;
  private int head;
  private int count;
  private int slots;
  private long memberBytes;

  private long made;

  // The stores that wait.
  private final int[] holders = new int[BATCH];
  private final int[] spineSlots = new int[BATCH];
  private final int[] holderSlots = new int[BATCH];
  private final int[] values = new int[BATCH];
  private final int[] holderShapes = new int[BATCH];
  private int waiting;

  Target(Mutator mutator, Clusters clusters) {
    this.mutator = mutator;
    this.clusters = clusters;
    shapes = mutator.shapes();
  }

  void aimAt(int cluster) {
    int shape = clusters.memberShape(cluster);
    head = clusters.head(cluster);
    count = clusters.count(cluster);
    slots = shapes.slotCount(shape);
    memberBytes = shapes.sizeBytes(shape);
  }

  /** Stores into the block that lies so far into the cluster. The kind is a {@link Store#value}. */
  void store(long at, int kind, int value) {
    int other = kind >= Store.YOUNG || (kind & Store.DROPS_YOUNG) != 0 ? 0 : 1;
    int index = (int) (at / memberBytes);
    if (count == Clusters.SINGLE) {
      add(HEAD, slotAt(at, other), value);
    } else if (index >= count || slots == 0) {
      long offset = index >= count ? at - count * memberBytes : (long) index * Refs.BYTES;
      // The first block's spare slots are the link and the token.
      int spare = (int) (offset / BLOCK_BYTES + 1) * Spine.BLOCK_SLOTS;
      if (spare < Spine.length(count)) {
        add(HEAD, spare + other, value);
      }
    } else {
      // Where members have one slot, the other is the next member's.
      int holder = slots > 1 ? index : Math.min(count - 1, index + other);
      long offset = memberBytes > BLOCK_BYTES ? at - index * memberBytes : 0;
      add(Spine.slotOf(holder), slotAt(offset, other), value);
    }
  }

  private int slotAt(long offset, int other) {
    long first = Math.max(0, offset - Format.ARRAY_HEADER_BYTES) / Refs.BYTES;
    return (int) Math.min(slots - 1, first + other);
  }

  private void add(int spineSlot, int holderSlot, int value) {
    holders[waiting] = head;
    spineSlots[waiting] = spineSlot;
    holderSlots[waiting] = holderSlot;

    values[waiting] = value;
    if (++waiting == BATCH) {
      flush();
    }
  }

  /** Makes the stores that wait. */
  void flush() {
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

  long made() {
    return made;
  }
}
