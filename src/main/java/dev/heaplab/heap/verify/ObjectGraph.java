package dev.heaplab.heap.verify;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.SpaceUsage;
import java.util.function.LongConsumer;

/**
 * The reachable objects, numbered breadth first, so that the numbers do not depend on addresses.
 */
public final class ObjectGraph implements AutoCloseable {
  private static final int OBJECTS_BETWEEN_POLLS = 1 << 14;
  private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

  private final SparseBits starts = new SparseBits();
  private final SparseBits reached = new SparseBits();
  private final Runnable poll;
  private final IntList byNumber = new IntList();
  private long reachableBytes;

  /** {@code poll} is called now and then, and may throw. */
  public ObjectGraph(Runnable poll) {
    this.poll = poll;
  }

  /** Finds the objects of the heap as it is now, and traces them from the roots. */
  public void trace(HeapView view) {
    starts.cover(view);
    reached.cover(view);
    byNumber.clear();
    reachableBytes = 0;
    long[] blocks = {0};
    for (SpaceUsage space : view.ranges()) {
      view.walk(
          space,
          (block, shape, _) -> {
            pollAt(blocks[0]++);
            if (!Shapes.isFree(shape)) {
              starts.set(block);
            }
            return true;
          });
    }
    forEachRoot(view, object -> reach(view, object, object));
    for (int number = 0; number < byNumber.size(); number++) {
      pollAt(number);
      long object = object(number);
      int slots = view.shapes().slotCount(view.shape(object));
      for (int slot = 0; slot < slots; slot++) {
        reach(view, view.referent(object, slot), object);
      }
    }
  }

  void pollAt(long step) {
    if (step % OBJECTS_BETWEEN_POLLS == 0) {
      poll.run();
    }
  }

  void forEachRoot(HeapView view, LongConsumer visitor) {
    for (Roots roots : view.parts().roots().strong()) {
      boolean ambiguous = view.conservativeRoots() && roots.isThreadRoots();
      roots.forEach(
          ref -> {
            long object = ambiguous ? objectAround(view, Refs.address(ref)) : Refs.address(ref);
            if (object != 0) {
              visitor.accept(object);
            }
          });
    }
  }

  /** The object that covers an address, or 0. The collector asks the BOT; this does not. */
  private long objectAround(HeapView view, long address) {
    if (address >= view.rangeOf(address).top()) {
      return 0;
    }
    for (long start = address; start >= Refs.HEAP_START; start -= Refs.WORD_BYTES) {
      if (starts.get(start)) {
        return address < start + view.shapes().sizeBytes(view.shape(start)) ? start : 0;
      }
    }
    return 0;
  }

  private void reach(HeapView view, long object, long holder) {
    if (object == 0) {
      return;
    }
    if (!starts.get(object)) {
      throw new InvariantViolationException(
          "every reference leads to the start of an object", holder);
    }
    if (!reached.get(object)) {
      reached.set(object);
      byNumber.push(Refs.of(object));
      reachableBytes += view.shapes().sizeBytes(view.shape(object));
    }
  }

  public int reachableCount() {
    return byNumber.size();
  }

  public long reachableBytes() {
    return reachableBytes;
  }

  public boolean isReachable(long object) {
    return reached.get(object);
  }

  long object(int number) {
    return Refs.address(byNumber.get(number));
  }

  /**
   * Gives a hash of each object's shape and its referents' numbers, in order, and then one of the
   * roots. Two heaps give the same hashes if their reachable graphs are the same.
   */
  void fingerprint(HeapView view, IntList hashes) {

    IntList numberByRank = new IntList();
    try {
      for (int number = 0; number < byNumber.size(); number++) {
        numberByRank.push(0);
      }
      for (int number = 0; number < byNumber.size(); number++) {
        pollAt(number);
        numberByRank.set(reached.rank(object(number)), number);
      }
      for (int number = 0; number < byNumber.size(); number++) {
        pollAt(number);
        long object = object(number);
        long hash = view.shape(object);
        int slots = view.shapes().slotCount(view.shape(object));
        for (int slot = 0; slot < slots; slot++) {
          long referent = view.referent(object, slot);
          hash = mix(hash, referent == 0 ? -1 : numberByRank.get(reached.rank(referent)));
        }
        hashes.push(Long.hashCode(hash));
      }
      long[] rootsHash = {0};
      forEachRoot(
          view, root -> rootsHash[0] = mix(rootsHash[0], numberByRank.get(reached.rank(root))));
      hashes.push(Long.hashCode(rootsHash[0]));
    } finally {

      numberByRank.clear();
    }
  }

  private static long mix(long hash, int number) {
    return (hash + 1) * HASH_MULTIPLIER + number;
  }

  @Override
  public void close() {
    byNumber.clear();
    starts.close();
    reached.close();
  }
}
