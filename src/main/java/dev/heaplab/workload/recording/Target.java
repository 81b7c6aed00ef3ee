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
 * store. It is aimed again and again, and holds only until the next collection.
 */
final class Target {
  private final Mutator mutator;
  private final Shapes shapes;
  private final Clusters clusters;

  private int head;
  private int count;
  private int slots;
  private long memberBytes;
  private boolean ofArrays;
  private long made;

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
    ofArrays = shapes.isReferenceArray(shape);
  }

  /** Stores into the block that lies so far into the cluster. The kind is a {@link Store#value}. */
  void store(long at, int kind, int value) {
    int other = kind >= Store.YOUNG || (kind & Store.DROPS_YOUNG) != 0 ? 0 : 1;
    int index = (int) (at / memberBytes);
    if (count == Clusters.SINGLE) {
      storeInMember(head, at, other, value);
    } else if (index >= count || slots == 0) {
      long offset = index >= count ? at - count * memberBytes : (long) index * Refs.BYTES;
      // The first block's spare slots are the link and the token.
      int spare = (int) (offset / BLOCK_BYTES + 1) * Spine.BLOCK_SLOTS;
      if (spare < Spine.length(count)) {
        mutator.storeElement(head, spare + other, value);
        made++;
      }
    } else {
      // Where members have one slot, the other is the next member's.
      int holder = slots > 1 ? index : Math.min(count - 1, index + other);
      long offset = memberBytes > BLOCK_BYTES ? at - index * memberBytes : 0;
      storeInMember(mutator.loadElement(head, Spine.slotOf(holder)), offset, other, value);
    }
  }

  private void storeInMember(int member, long offset, int other, int value) {
    long first = Math.max(0, offset - Format.ARRAY_HEADER_BYTES) / Refs.BYTES;
    int slot = (int) Math.min(slots - 1, first + other);
    if (ofArrays) {
      mutator.storeElement(member, slot, value);
    } else {
      mutator.storeField(member, slot, value);
    }
    made++;
  }

  long made() {
    return made;
  }
}
