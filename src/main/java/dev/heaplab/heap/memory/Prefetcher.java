package dev.heaplab.heap.memory;

/**
 * Brings cache lines in before they are needed, so that their misses overlap where in a walk or a
 * copy each would wait for the one before (docs/performance.md).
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

  /** A copy often runs on into the next line. Side tables follow the last object. */
  public void object(long address) {
    sink += memory.getByte(address) + memory.getByte(address + CACHE_LINE_BYTES);
  }

  /** Cards, whose first object mostly starts in the line before. */
  public void card(long from, long to) {
    range(from - CACHE_LINE_BYTES, to + 1);
  }

  /** The objects from one to another in either order, if those lie near each other. */
  public void between(long one, long other) {
    if (Math.abs(one - other) <= 2 * MOST_BYTES) {
      range(Math.min(one, other), Math.max(one, other) + CACHE_LINE_BYTES);
    }
  }

  /** What lies outside the memory is left out. */
  public void range(long from, long to) {
    long first = Math.max(0, from) & -CACHE_LINE_BYTES;
    long bytes = Math.min(Math.min(to, memory.sizeBytes()) - first, MOST_BYTES);
    if (bytes > 0 && !PrefetchStub.prefetch(memory.locate(first), memory.locate(first) + bytes)) {
      load(first, Math.ceilDiv((int) bytes, CACHE_LINE_BYTES));
    }
  }

  private void load(long first, int lines) {
    NativeMemory.View view = memory.view();
    int sum = 0;
    for (int line = 0; line < lines; line++) {
      sum += view.getInt(first + (long) line * CACHE_LINE_BYTES);
    }
    sink += sum;
  }
}
