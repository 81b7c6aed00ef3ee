package dev.heaplab.heap.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * The blocks that were freed last, for the next of their size. The C library gives large blocks
 * back to the system, and faulting their pages in again costs many times as much as zeroing them:
 * for a short run on a small heap, more than all else.
 */
final class SpareBlocks {
  /** The C library itself reuses smaller blocks. */
  private static final long LEAST_BYTES = 128 << 10;

  /** Sizes are rounded up to this, so that heaps which differ only in their tables can share. */
  private static final long GRANULE_BYTES = 64 << 10;

  private record Block(Arena owner, MemorySegment memory) {}

  private final long mostBytes;
  private final long alignmentBytes;
  private final Deque<Block> newestFirst = new ArrayDeque<>();
  private long spareBytes;

  /** Keeps at most {@code mostBytes}, in blocks of up to half of that. */
  SpareBlocks(long mostBytes, long alignmentBytes) {
    this.mostBytes = mostBytes;
    this.alignmentBytes = alignmentBytes;
  }

  /** Zeros with all their pages in memory, until the arena closes. */
  @SuppressWarnings("restricted")
  MemorySegment allocate(Arena arena, long bytes) {
    if (bytes < LEAST_BYTES || bytes > mostBytes / 2) {
      return arena.allocate(bytes, alignmentBytes);
    }
    long rounded = Math.ceilDiv(bytes, GRANULE_BYTES) * GRANULE_BYTES;
    Optional<Block> spare = take(rounded);
    spare.ifPresent(used -> NativeMemory.zero(used.memory(), 0, bytes));
    Block block = spare.orElseGet(() -> fresh(rounded));
    return block
        .memory()
        .reinterpret(bytes, arena, _ -> keep(block).forEach(oldest -> oldest.owner().close()));
  }

  @SuppressWarnings("MustBeClosedChecker") // closed when the block has to make room
  private Block fresh(long bytes) {
    Arena owner = Arena.ofShared();
    return new Block(owner, owner.allocate(bytes, alignmentBytes));
  }

  private synchronized Optional<Block> take(long bytes) {
    Optional<Block> found =
        newestFirst.stream().filter(block -> block.memory().byteSize() == bytes).findFirst();
    if (found.isPresent()) {
      newestFirst.remove(found.get());
      spareBytes -= bytes;
    }
    return found;
  }

  /** Gives those that must go to make room for it. */
  private synchronized List<Block> keep(Block block) {
    newestFirst.addFirst(block);
    spareBytes += block.memory().byteSize();
    List<Block> surplus = new ArrayList<>();
    while (spareBytes > mostBytes) {
      surplus.add(newestFirst.removeLast());
      spareBytes -= surplus.getLast().memory().byteSize();
    }
    return surplus;
  }

  synchronized long spareBytes() {
    return spareBytes;
  }
}
