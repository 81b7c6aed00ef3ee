package dev.heaplab.workload.recording;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.runtime.Bulk;
import dev.heaplab.runtime.Mutator;

/**
 * Clusters that are likely to die before any collection sees them. They take their room in bulk,
 * and only those that are alive when a collection begins become objects, linked in chains.
 */
final class Unseen {
  /** Hears of each part of a cluster that has become objects. */
  interface Keeper {
    void keep(int head, long death);
  }

  /** In place of a count, for an object that was allocated by itself. It may be anywhere. */
  private static final int WHOLE = 0;

  // An entry for each block, of which a cluster has one in each buffer that it touches.
  private static final int BLOCK = 0;
  private static final int SHAPE = 1;
  private static final int COUNT = 2;
  private static final int DEATH_HIGH = 3;
  private static final int DEATH_LOW = 4;
  private static final int HOLDER = 5;
  private static final int FIELDS = 6;

  private final Mutator mutator;
  private final SampleShapes sampleShapes;
  private final Bulk bulk;
  private final IntList blocks = new IntList();

  Unseen(Mutator mutator, SampleShapes sampleShapes) {
    this.mutator = mutator;
    this.sampleShapes = sampleShapes;
    bulk = mutator.controls().bulk();
  }

  /** Returns false, having done nothing, where such objects cannot be allocated in bulk. */
  boolean add(int shape, int count, long death) {
    if (!bulk.isPossible() || !Shapes.isSmall(shape)) {
      return false;
    }
    int linkable = sampleShapes.linkable(shape);
    if (Shapes.smallSlotCount(linkable) == 0) {
      return false;
    }
    for (int left = count; left > 0; ) {
      int block = bulk.next();
      int taken = bulk.take(linkable, left);
      if (taken == 0) {
        note(mutator.allocate(shape), shape, WHOLE, death);
        bulk.fillIfTooSmall(shape);
        left--;
      } else {
        note(block, linkable, taken, death);
        left -= taken;
      }
    }
    return true;
  }

  private void note(int block, int shape, int count, long death) {
    blocks.push(block);
    blocks.push(shape);
    blocks.push(count);
    blocks.push((int) (death >>> Integer.SIZE));
    blocks.push((int) death);
    blocks.push(bulk.holder());
  }

  /** Must be called before a collection moves or frees anything. */
  void reveal(long clock, Keeper keeper) {
    for (int at = 0; at < blocks.size(); at += FIELDS) {
      long death = deathAt(at);
      if (death > clock) {
        int block = blocks.get(at + BLOCK);
        int count = blocks.get(at + COUNT);
        int shape = blocks.get(at + SHAPE);
        keeper.keep(
            count == WHOLE ? block : bulk.chain(blocks.get(at + HOLDER), block, shape, count),
            death);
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
