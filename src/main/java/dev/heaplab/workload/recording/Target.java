package dev.heaplab.workload.recording;

import static dev.heaplab.recorder.format.Store.BLOCK_BYTES;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.Store;

/**
 * A cluster as a row of blocks to store into: its members, and then its spine. Each block has two
 * slots. One keeps a young value until that is replaced or dropped, and the other takes every other
 * store. It is aimed again and again, and anew after anything has been allocated.
 */
final class Target {
  private final Shapes shapes;
  private final Clusters clusters;
  private final StoreBatch batch;
  private int head;
  private int count;
  private int slots;
  private long memberBytes;

  Target(Shapes shapes, Clusters clusters, StoreBatch batch) {
    this.shapes = shapes;
    this.clusters = clusters;
    this.batch = batch;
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
      batch.add(head, StoreBatch.HEAD, slotAt(at, other), value);
    } else if (index >= count || slots == 0) {
      long offset = index >= count ? at - count * memberBytes : (long) index * Refs.BYTES;
      // The first block's spare slots are the link and the token.
      int spare = (int) (offset / BLOCK_BYTES + 1) * Spine.BLOCK_SLOTS;
      if (spare < Spine.length(count)) {
        batch.add(head, StoreBatch.HEAD, spare + other, value);
      }
    } else {
      // Where members have one slot, the other is the next member's.
      int holder = slots > 1 ? index : Math.min(count - 1, index + other);
      long offset = memberBytes > BLOCK_BYTES ? at - index * memberBytes : 0;
      batch.add(head, Spine.slotOf(holder), slotAt(offset, other), value);
    }
  }

  private int slotAt(long offset, int other) {
    long first = Math.max(0, offset - Format.ARRAY_HEADER_BYTES) / Refs.BYTES;
    return (int) Math.min(slots - 1, first + other);
  }
}
