package dev.heaplab.heap.verify;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.stats.SpaceUsage;
import java.util.List;
import java.util.stream.Stream;

/**
 * A stopped, parsable heap, for reading.
 *
 * @param ranges the contiguous parts of its spaces, in address order
 * @param conservativeRoots whether a thread's root may point anywhere
 */
public record HeapView(HeapParts parts, List<SpaceUsage> ranges, boolean conservativeRoots) {
  private static final int BYTES_BETWEEN_POLLS = 64 << 10;

  /** Receives blocks in address order. */
  public interface BlockVisitor {
    /** Returns whether to go on. */
    boolean visit(long block, int shape, long sizeBytes);
  }

  /** The ranges that the cards and the BOT describe. */
  public Stream<SpaceUsage> cardedRanges() {
    return ranges.stream().filter(range -> range.role().hasBot());
  }

  /** The cards up to the last that is in use. */
  public long usedCards() {
    long top =
        cardedRanges()
            .filter(range -> range.extentBytes() > 0)
            .mapToLong(SpaceUsage::top)
            .max()
            .orElse(Refs.HEAP_START);
    return parts.heap().cards().indexFrom(top);
  }

  /** The last range that starts at or before an address. */
  public SpaceUsage rangeOf(long address) {
    return ranges.get(indexOf(address));
  }

  /** The ranges that may overlap {@code [from, to)}. */
  public List<SpaceUsage> rangesOver(long from, long to) {
    return ranges.subList(indexOf(from), indexOf(to - 1) + 1);
  }

  private int indexOf(long address) {
    int low = 0;
    int high = ranges.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (ranges.get(middle).start() <= address) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** A lookup that is not counted, since reading a heap must change none of its counts. */
  public long blockStart(long address) {
    return parts.heap().bot().blockStart(parts.memory(), new Counters(), address);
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
    return isOld(rangeOf(object), object);
  }

  public boolean isOld(SpaceUsage range, long object) {
    return switch (range.role()) {
      case YOUNG, FREE -> false;
      case OLD -> true;
      case STICKY -> parts.heap().marks().isMarked(parts.memory(), object);
    };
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
    long nextPoll = from + BYTES_BETWEEN_POLLS;
    while (block < to) {
      if (block >= nextPoll) {
        parts.memory().stopIfAbandoned();
        nextPoll = block + BYTES_BETWEEN_POLLS;
      }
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
    walk(space.start(), space.top(), visitor);
  }

  /** Visits every block that is not free. */
  public void forEachObject(BlockVisitor visitor) {
    for (SpaceUsage range : ranges) {
      walk(
          range,
          (block, shape, sizeBytes) ->
              Shapes.isFree(shape) || visitor.visit(block, shape, sizeBytes));
    }
  }
}
