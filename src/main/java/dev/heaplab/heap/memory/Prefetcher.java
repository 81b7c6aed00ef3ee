package dev.heaplab.heap.memory;

/**
 * Java has no prefetch instruction, so this loads a byte of each cache line. The misses overlap
 * here, where in a walk or a copy each would wait for the one before (docs/performance.md).
 */
public final class Prefetcher {
  private static final int LINE_BYTES = 64;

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
    sink += memory.getByte(address) + memory.getByte(address + LINE_BYTES);
  }

  /** The same for cards, whose first object mostly starts in the line before. */
  public void card(long from, long to) {
    range(from - LINE_BYTES, to);
  }

  /** The start of a range of objects that is about to be walked. */
  public void range(long from, long to) {
    int sum = 0;
    for (long line = from; line < Math.min(to, from + MOST_BYTES); line += LINE_BYTES) {
      sum += memory.getByte(line);
    }
    sink += sum;
  }
}
