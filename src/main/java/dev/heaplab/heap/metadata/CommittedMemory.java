package dev.heaplab.heap.metadata;

import dev.heaplab.heap.memory.NativeMemory;

/**
 * The part of a heap's addresses that has memory behind it. A collector commits a range before it
 * uses it, and nothing looks at the objects, cards or BOT entries of any other.
 */
public final class CommittedMemory {
  private final HeapTables heap;
  private final NativeMemory memory;
  private volatile long bytes;

  /** Side tables keep their pages, so they cost what they did at the heap's largest. */
  private long mostBytes;

  public CommittedMemory(HeapTables heap, NativeMemory memory) {
    this.heap = heap;
    this.memory = memory;
  }

  public long bytes() {
    return bytes;
  }

  /**
   * Adds a range of whole cards, and cleans them.
   *
   * @throws dev.heaplab.heap.memory.WorkspaceSpentException if the host cannot spare the memory
   */
  public synchronized void commit(long from, long to) {
    account(bytes + to - from);
    CardTable cards = heap.cards();
    cards.fill(memory, cards.indexOf(from), cards.indexOf(to), CardTable.CLEAN);
  }

  /** Gives back a range that holds no object. */
  public synchronized void uncommit(long from, long to) {
    memory.discard(from, to);
    account(bytes - (to - from));
  }

  private void account(long committedBytes) {
    long most = Math.max(mostBytes, committedBytes);
    memory.use(committedBytes + heap.layout().tableBytes(most));
    mostBytes = most;
    bytes = committedBytes;
  }
}
