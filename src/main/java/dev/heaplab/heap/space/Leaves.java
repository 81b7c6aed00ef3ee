package dev.heaplab.heap.space;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;

/**
 * A quick way to copy leaves: small objects whose slots are all null. They often come in long runs
 * of one shape, which is then decoded once (docs/performance.md).
 */
public final class Leaves {
  static final int WORD_SLOTS = Long.BYTES / Refs.BYTES;

  /** So many leaves were copied, and the slot is the first that was not dealt with. */
  public record Run(int count, long nextSlot) {}

  private final NativeMemory memory;
  private final Shapes shapes;

  public Leaves(NativeMemory memory, Shapes shapes) {
    this.memory = memory;
    this.shapes = shapes;
  }

  /** A first look at an object, which saves setting up a run that would end at once. */
  public boolean mayBeginRun(long object, long header) {
    int shape = Header.shape(header);
    return !Header.isForwarded(header)
        && Shapes.isSmall(shape)
        && (memory.getLong(object + lastWord(shape)) & maskOfLastWord(Shapes.smallSlotCount(shape)))
            == 0;
  }

  /**
   * Evacuates what a row of slots refers to, for as long as that is null, or a leaf within {@code
   * [low, high)} with the header of an object that {@link #mayBeginRun}.
   *
   * @param step from one slot to the next, up or down
   * @param end the slot after the row's last
   * @param firstCopy from where there is room up to {@code limit}
   */
  public Run evacuate(
      long from,
      int step,
      long end,
      long low,
      long high,
      long header,
      long firstCopy,
      long limit,
      long newHeader) {
    int shape = Header.shape(header);
    int sizeBytes = Shapes.smallSizeBytes(shape);
    int slots = Shapes.smallSlotCount(shape);
    long most = Math.abs(end - from) / Refs.BYTES;
    if (most * sizeBytes > limit - firstCopy) {
      most = (limit - firstCopy) / sizeBytes;
    }
    long stop = from + most * step;
    if (slots > WORD_SLOTS) {
      // Apart, since an inner loop would take the registers that copying needs.
      stop = firstWithReferences(from, step, stop, header);
      memory.zero(firstCopy, firstCopy + Math.abs(stop - from) / Refs.BYTES * sizeBytes);
    }
    return copy(from, step, stop, low, high - low, header, firstCopy, newHeader);
  }

  /** Looks at all slots but those of the last word. */
  private long firstWithReferences(long from, int step, long end, long header) {
    NativeMemory.View view = memory.view();
    long lastWord = lastWord(Header.shape(header));
    int slots = Shapes.smallSlotCount(Header.shape(header)) - WORD_SLOTS;
    long slot = from;
    for (; slot != end; slot += step) {
      long object = Refs.address(view.getInt(slot));
      if (object != Refs.NULL
          && (view.getLong(object) != header || !areNull(view, object + lastWord, slots))) {
        break;
      }
    }
    return slot;
  }

  private Run copy(
      long from,
      long step,
      long end,
      long low,
      long span,
      long header,
      long firstCopy,
      long newHeader) {
    NativeMemory.View view = memory.view();
    int shape = Header.shape(header);
    int sizeBytes = Shapes.smallSizeBytes(shape);
    long lastWord = lastWord(shape);
    long mask = maskOfLastWord(Shapes.smallSlotCount(shape));
    long copy = firstCopy;
    long slot = from;
    for (; slot != end; slot += step) {
      long object = Refs.address(view.getInt(slot));
      if (Long.compareUnsigned(object - low, span) >= 0) {
        if (object == Refs.NULL) {
          continue;
        }
        break;
      }
      if (view.getLong(object) != header || (view.getLong(object + lastWord) & mask) != 0) {
        break;
      }
      // Payloads are never read, so a leaf's copy needs only its slots cleared.
      view.putInt(slot, Refs.of(copy));
      view.putInt(object, Header.forwardingMark(Refs.of(copy)));
      view.putLong(copy + lastWord, 0);
      view.putLong(copy, newHeader);
      copy += sizeBytes;
    }
    return new Run((int) (copy - firstCopy) / sizeBytes, slot);
  }

  /** The offset of the eight bytes that end with the slots. Most leaves have no other slots. */
  private long lastWord(int shape) {
    return shapes.slotsEnd(0, shape) - Long.BYTES;
  }

  /** Picks the slots out of that word, whose rest is the header's. */
  static long maskOfLastWord(int slots) {
    return slots == 0 ? 0 : slots == 1 ? -1L << Integer.SIZE : -1L;
  }

  private static boolean areNull(NativeMemory.View view, long end, int slots) {
    long first = end - (long) slots * Refs.BYTES;
    long found = view.getInt(first);
    for (long word = end - Long.BYTES; word >= first; word -= Long.BYTES) {
      found |= view.getLong(word);
    }
    return found == 0;
  }
}
