package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.format.Format;
import java.lang.ref.Reference;

/**
 * The recorded JVM's heap and card table, found through the tables that HotSpot exports for
 * debuggers. Its one write turns a card that is not clean into {@link #SEEN}. That can only make a
 * collection scan more, so no race with a store or a collection can lose a reference.
 */
final class SerialHeap {
  /** Not clean, so Serial still scans the card; not dirty, so the next store shows. */
  private static final byte SEEN = 1;

  private static final byte DIRTY = 0;
  private static final byte CLEAN = -1;
  private static final long LOW_BITS = 0x0101010101010101L;

  /** Before JDK 18 there is no flag for it. */
  private static final int FIXED_CARD_BYTES = 512;

  private static final int AGE_SHIFT = 3;
  private static final int AGE_MASK = 15;
  private static final int TRIAL_LENGTH = 1024;

  final Span memory;
  final int cardBytes;

  private final Span cards;
  private final long biasedCards;
  private final int cardShift;
  private final long referenceBase;
  private final int referenceShift;
  private final long collectionsField;
  private final long fromField;
  private final long eden;
  private final long old;
  private final long bottomOffset = field("_bottom", "ContiguousSpace", "Space");
  private final long topOffset = field("_top", "ContiguousSpace");

  // As of the last refresh.
  private int collections;
  long edenBottom;
  long edenTop;
  long fromBottom;
  long fromTop;
  long oldBottom;
  long oldTop;

  /** Fails unless every structure is there, and they agree with each other. */
  SerialHeap() {
    long heap = Stub.peek(field("_collectedHeap", "Universe"));
    long young = Stub.peek(heap + field("_young_gen", "SerialHeap", "GenCollectedHeap"));
    long tenured = Stub.peek(heap + field("_old_gen", "SerialHeap", "GenCollectedHeap"));
    eden = Stub.peek(young + field("_eden_space", "DefNewGeneration"));
    old = Stub.peek(tenured + field("_the_space", "TenuredGeneration"));
    fromField = young + field("_from_space", "DefNewGeneration");
    collectionsField = heap + field("_total_collections", "CollectedHeap");
    boolean nested = Stub.field("CompressedOops", "_base") < 0;
    referenceBase = Stub.peek(field(nested ? "_narrow_oop._base" : "_base", "CompressedOops"));
    referenceShift =
        (int) Stub.peek(field(nested ? "_narrow_oop._shift" : "_shift", "CompressedOops"));

    long reserved = heap + field("_reserved", "CollectedHeap");
    long start = Stub.peek(reserved + field("_start", "MemRegion"));
    long end = start + Stub.peek(reserved + field("_word_size", "MemRegion")) * Long.BYTES;
    memory = new Span(start, end);

    long barrier = Stub.peek(field("_barrier_set", "BarrierSet"));
    long table = Stub.peek(barrier + field("_card_table", "CardTableBarrierSet"));
    String flag = Gauges.flag("GCCardSizeInBytes");
    cardBytes = flag == null ? FIXED_CARD_BYTES : Integer.parseInt(flag);
    cardShift = Integer.numberOfTrailingZeros(cardBytes);
    biasedCards = Stub.peek(table + field("_byte_map_base", "CardTable"));
    cards = new Span(cardOf(start), cardOf(end));
    refresh();
    require(
        cardOf(start) == Stub.peek(table + field("_byte_map", "CardTable")),
        "its card table does not start where its heap does");
    require(
        start <= Math.min(edenBottom, oldBottom) && Math.max(edenTop, oldTop) <= end,
        "its spaces do not lie in its heap");
  }

  private static long field(String name, String... types) {
    for (String type : types) {
      long found = Stub.field(type, name);
      if (found >= 0) {
        return found;
      }
    }
    throw new CannotRecordException("this JVM does not export " + types[0] + "::" + name);
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new CannotRecordException(otherwise);
    }
  }

  /** Tries on an array of its own all that it will assume of references, cards and ages. */
  void proveSafe(Gauges gauges) {
    Object[] holder = new Object[TRIAL_LENGTH];
    long holderWeak = Stub.newWeak(holder);
    Stub.collectFully();
    Object value = new Object();
    long valueWeak = Stub.newWeak(value);
    try {
      tryStore(gauges, holder, holderWeak, value, valueWeak);
    } finally {
      Reference.reachabilityFence(holder);
      Reference.reachabilityFence(value);
      Stub.deleteWeak(holderWeak);
      Stub.deleteWeak(valueWeak);
    }
  }

  /** Stores a young value into an old holder, and has a collection move it. */
  private void tryStore(
      Gauges gauges, Object[] holder, long holderWeak, Object value, long valueWeak) {
    refresh();
    long array = addressOf(holderWeak);
    long slot = array + Format.ARRAY_HEADER_BYTES + TRIAL_LENGTH / 2L * Format.REFERENCE_BYTES;
    require(isOld(array) && isOld(slot), "a weak reference does not lead to its object");
    require(cards.getByte(cardOf(slot)) == CLEAN, "a clean card has another value than expected");
    holder[TRIAL_LENGTH / 2] = value;
    require(
        referent(slot) == addressOf(valueWeak), "references have another encoding than expected");
    require(isDirty(slot), "a store does not dirty its card");
    markSeen(slot);
    Sampler.provokeYoungCollection(gauges);
    boolean scanned = referent(slot) == addressOf(valueWeak);
    // If not, the slot points at nothing, and no collection must come upon it.
    memory.putInt(slot, 0);
    require(scanned, "a collection does not scan a card that the recorder has marked");
    refresh();
    require(
        isSurvivor(addressOf(valueWeak)) && ageOf(addressOf(valueWeak)) == 1,
        "ages have another encoding than expected");
  }

  /** Reads where the spaces are now. */
  void refresh() {
    collections = (int) Stub.peek(collectionsField);
    long from = Stub.peek(fromField);
    edenBottom = Stub.peek(eden + bottomOffset);
    edenTop = Stub.peek(eden + topOffset);
    fromBottom = Stub.peek(from + bottomOffset);
    fromTop = Stub.peek(from + topOffset);
    oldBottom = Stub.peek(old + bottomOffset);
    oldTop = Stub.peek(old + topOffset);
  }

  /** Whether objects may have moved since the last refresh. */
  boolean hasCollected() {
    return (int) Stub.peek(collectionsField) != collections;
  }

  /** A weak handle is the tagged address of a slot that holds its object's, or 0. */
  static long addressOf(long weak) {
    return Stub.peek(weak & -Long.BYTES);
  }

  long referent(long slot) {
    return decode(memory.getInt(slot));
  }

  long decode(int reference) {
    return referenceBase + (Integer.toUnsignedLong(reference) << referenceShift);
  }

  boolean isOld(long address) {
    return address >= oldBottom && address < oldTop;
  }

  boolean isSurvivor(long address) {
    return address >= fromBottom && address < fromTop;
  }

  boolean isInEden(long address) {
    return address >= edenBottom && address < edenTop;
  }

  boolean hasSurvived(long address) {
    return isOld(address) || isSurvivor(address);
  }

  /** The collections that an object in the survivor space has survived. */
  int ageOf(long object) {
    return (int) (memory.getLong(object) >> AGE_SHIFT) & AGE_MASK;
  }

  private long cardOf(long address) {
    return biasedCards + (address >>> cardShift);
  }

  /** Whether there has been a store since {@link #markSeen}. */
  boolean isDirty(long address) {
    return hasSurvived(address) && cards.getByte(cardOf(address)) == DIRTY;
  }

  boolean anyIsDirty(long from, long to) {
    long address = from;
    if (isOld(from) && isOld(to)) {
      // Only a dirty card has its lowest bit clear.
      for (long step = (long) Long.BYTES << cardShift; address + step <= to; address += step) {
        if ((~cards.getLong(cardOf(address)) & LOW_BITS) != 0) {
          return true;
        }
      }
    }
    for (address &= -cardBytes; address < to; address += cardBytes) {
      if (isDirty(address)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the card was not clean. */
  boolean markSeen(long address) {
    boolean marked = hasSurvived(address) && cards.getByte(cardOf(address)) != CLEAN;
    if (marked) {
      cards.putByte(cardOf(address), SEEN);
    }
    return marked;
  }
}
