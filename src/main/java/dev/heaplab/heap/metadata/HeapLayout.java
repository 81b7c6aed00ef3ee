package dev.heaplab.heap.metadata;

import static dev.heaplab.heap.memory.Prefetcher.CACHE_LINE_BYTES;

import dev.heaplab.heap.object.Refs;
import java.util.List;

/**
 * Where everything lies in a heap's one block of memory, and the geometry of its cards.
 *
 * <pre>
 * | null page | objects | card table | BOT | mark bits | the plan's own tables | mailboxes |
 * </pre>
 *
 * @param heapBytes the space for objects, a multiple of the card size
 */
public record HeapLayout(
    long heapBytes, int cardSize, boolean compactHeaders, List<SideTable> ownTables) {
  /** The most mutators in a run, and the most markers. */
  public static final int MAX_THREADS_OF_A_KIND = 64;

  /** Those, and the collector itself. Each has two mailboxes. */
  public static final int PARTICIPANTS = 2 * MAX_THREADS_OF_A_KIND + 1;

  public long end() {
    return Refs.HEAP_START + heapBytes;
  }

  public int cardShift() {
    return Integer.numberOfTrailingZeros(cardSize);
  }

  public long cardCount() {
    return heapBytes / cardSize;
  }

  /** The address of a table that this heap has. */
  public long base(SideTable table) {
    List<SideTable> tables = SideTable.commonAnd(ownTables);
    return after(tables.subList(0, tables.indexOf(table)));
  }

  public long mailbox(int index) {
    return after(SideTable.commonAnd(ownTables)) + index * padded(WorkQueue.MAILBOX_BYTES);
  }

  public long totalBytes() {
    return mailbox(2 * PARTICIPANTS);
  }

  /** The memory of the side tables for so many bytes of objects, and of the mailboxes. */
  public long tableBytes(long committedBytes) {
    double share = (double) committedBytes / (double) heapBytes;
    long tables = mailbox(0) - end();
    return totalBytes() - heapBytes - tables + (long) Math.ceil(share * (double) tables);
  }

  private long after(List<SideTable> tables) {
    return padded(end())
        + tables.stream().mapToLong(table -> padded(table.size().applyAsLong(this))).sum();
  }

  private static long padded(long sizeBytes) {
    return Refs.alignUp(sizeBytes, CACHE_LINE_BYTES);
  }
}
