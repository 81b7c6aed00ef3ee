package dev.heaplab.verify;

import dev.heaplab.collector.Collector;
import dev.heaplab.collector.HeapParts;
import dev.heaplab.collector.SpaceUsage;
import dev.heaplab.heap.CellState;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Shapes;
import java.util.List;

/** A stopped, parsable heap, for reading. */
public record HeapView(HeapParts parts, List<SpaceUsage> spaces, boolean concurrent) {
  /** Receives blocks in address order. */
  public interface BlockVisitor {
    /** Returns whether to go on. */
    boolean visit(long block, int shape, long sizeBytes);
  }

  public static HeapView of(HeapParts parts, Collector collector) {
    return new HeapView(parts, collector.spaces(), collector.concurrentMarking().isPresent());
  }

  public static long start(SpaceUsage space) {
    return HeapLayout.START + space.offset();
  }

  /** The address below which the space has blocks. */
  public static long top(SpaceUsage space) {
    return start(space) + space.extentBytes();
  }

  /** The space that the cards and the BOT describe. */
  public SpaceUsage cardedSpace() {
    return spaces.getFirst();
  }

  public long usedCards() {
    return parts.heap().cards().indexFrom(top(cardedSpace()));
  }

  public SpaceUsage spaceOf(long address) {
    return spaces.reversed().stream()
        .filter(space -> start(space) <= address)
        .findFirst()
        .orElseThrow();
  }

  public Shapes shapes() {
    return parts.heap().shapes();
  }

  public int shape(long block) {
    return parts.memory().getInt(block + Header.SHAPE_OFFSET);
  }

  public CellState state(long object) {
    return Header.state(parts.memory().getLong(object));
  }

  public long slotAddress(long object, int index) {
    return shapes().firstSlot(object, shape(object)) + (long) index * Refs.BYTES;
  }

  /** The address that a slot holds, or 0. */
  public long referent(long object, int index) {
    return Refs.address(parts.memory().getInt(slotAddress(object, index)));
  }

  /** Whether an object survives young collections without being traced. */
  public boolean isOld(long object) {
    return concurrent
        ? parts.heap().marks().isMarked(parts.memory(), object)
        : object < start(cardedSpace()) + cardedSpace().capacityBytes();
  }

  public boolean isDirty(long cardIndex) {
    return parts.heap().cards().isDirty(parts.memory(), cardIndex);
  }

  public long dirtyCards(long fromCard, long toCard) {
    long count = 0;
    long first = parts.heap().cards().nextDirty(parts.memory(), fromCard, toCard);
    while (first < toCard) {
      long end = parts.heap().cards().nextClean(parts.memory(), first, toCard);
      count += end - first;
      first = parts.heap().cards().nextDirty(parts.memory(), end, toCard);
    }
    return count;
  }

  /** Visits the blocks that start in {@code [from, to)}; one must start at {@code from}. */
  public void walk(long from, long to, BlockVisitor visitor) {
    long block = from;
    while (block < to) {
      int shape = shape(block);
      long sizeBytes = shapes().sizeBytes(shape);
      if (sizeBytes == 0) {
        throw new InvariantViolationException("the heap is parsable", block);
      }
      if (!visitor.visit(block, shape, sizeBytes)) {
        return;
      }
      block += sizeBytes;
    }
  }

  public void walk(SpaceUsage space, BlockVisitor visitor) {
    walk(start(space), top(space), visitor);
  }
}
