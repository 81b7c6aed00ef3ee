package dev.heaplab.workload.recording;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.runtime.Bulk;
import dev.heaplab.runtime.Mutator;

/**
 * Clusters that are likely to die before any collection sees them. They take their room in bulk,
 * and only those that are alive when a collection begins become objects, linked in a chain.
 */
final class Unseen {
  /** Hears of each cluster that has become objects. */
  interface Keeper {
    void keep(int head, long death);
  }

  /** The first object of each buffer is not part of its cluster, so objects must be small. */
  static final int MAX_OBJECT_BYTES = 512;

  // An entry for each block, of which a cluster has one in each buffer that it touches.
  private static final int BLOCK = 0;
  private static final int SHAPE = 1;
  private static final int COUNT = 2;
  private static final int DEATH_HIGH = 3;
  private static final int DEATH_LOW = 4;
  private static final int FIELDS = 5;

  private final Mutator mutator;
  private final Bulk bulk;
  private final IntList blocks = new IntList();

  Unseen(Mutator mutator) {
    this.mutator = mutator;
    bulk = mutator.controls().bulk();
  }

  boolean isPossible() {
    return bulk.isPossible();
  }

  /**
   * Allocates a cluster of a shape that has a slot. The object that brings a buffer dies at once.
   */
  void add(int shape, int count, long death) {
    for (int left = count; left > 0; ) {
      int block = bulk.next();
      int taken = bulk.take(shape, left);
      if (taken == 0) {
        mutator.allocate(shape);
        bulk.fillIfTooSmall(shape);
        left--;
      } else {
        blocks.push(block);
        blocks.push(shape);
        blocks.push(taken);
        blocks.push((int) (death >>> Integer.SIZE));
        blocks.push((int) death);
        left -= taken;
      }
    }
  }

  /** Must be called before a collection moves or frees anything in eden. */
  void reveal(long clock, Keeper keeper) {
    int head = Refs.NULL;
    for (int at = 0; at < blocks.size(); at += FIELDS) {
      long death = deathAt(at);
      if (death > clock) {
        int shape = blocks.get(at + SHAPE);
        head = bulk.chain(blocks.get(at + BLOCK), shape, blocks.get(at + COUNT), head);
        int next = at + FIELDS;
        if (next == blocks.size() || deathAt(next) != death || blocks.get(next + SHAPE) != shape) {
          keeper.keep(head, death);
          head = Refs.NULL;
        }
      }
    }
    blocks.truncate(0);
  }

  private long deathAt(int at) {
    return (long) blocks.get(at + DEATH_HIGH) << Integer.SIZE
        | Integer.toUnsignedLong(blocks.get(at + DEATH_LOW));
  }

  void close() {
    blocks.clear();
  }
}
