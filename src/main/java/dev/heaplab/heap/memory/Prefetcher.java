package dev.heaplab.heap.memory;

/**
 * Java has no prefetch instruction, so this loads a byte of each cache line. The misses overlap
 * here, where in a walk or a copy each would wait for the one before (docs/performance.md).
 */
public final class Prefetcher {
  public static final int CACHE_LINE_BYTES = 64;

  /** Beyond so much, the processor has noticed the walk by itself. */
  private static final int MOST_BYTES = 4096;

  private final NativeMemory memory;

  @SuppressWarnings("UnusedVariable") // keeps the JIT from dropping the loads
  private int sink;

  public Prefetcher(NativeMemory memory) {
    this.memory = memory;
  }

  /** Takes a value that was loaded only to have it in the cache. */
  public void keep(int loaded) {
    sink += loaded;
  }

  /** A copy often runs on into the next line. Side tables follow the last object. */
  public void object(long address) {
    sink += memory.getByte(address) + memory.getByte(address + CACHE_LINE_BYTES);
  }

  /** The same for cards, whose first object mostly starts in the line before. */
  public void card(long from, long to) {
    range(from - CACHE_LINE_BYTES, to);
  }

  /** The objects from one to another in either order, if those lie near each other. */
  public void between(long one, long other) {
    if (Math.abs(one - other) <= 2 * MOST_BYTES) {
      range(Math.min(one, other), Math.max(one, other) + CACHE_LINE_BYTES);
    }
  }

  private void range(long from, long to) {
    NativeMemory.View view = memory.view();
    int sum = 0;
    int lines = Math.ceilDiv((int) Math.min(to - from, MOST_BYTES), CACHE_LINE_BYTES);
    for (int line = 0; line < lines; line++) {
      sum += view.getInt(from + (long) line * CACHE_LINE_BYTES);
    }
    sink += sum;
  }
}
