package dev.heaplab.heap.metadata;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.object.Refs;

/** One byte for each card of the heap, with HotSpot's values. */
public final class CardTable {
  public static final byte CLEAN = (byte) 0xFF;
  public static final byte DIRTY = 0;

  /** In a young region, whose stores need no record. */
  public static final byte YOUNG = 2;

  private final long base;
  private final int shift;

  /** Where the card of address 0 would be, which saves the barrier a subtraction. */
  private final long biasedBase;

  CardTable(HeapLayout layout) {
    base = layout.base(SideTable.CARDS);
    shift = layout.cardShift();
    biasedBase = base + indexOf(0);
  }

  /** The card that holds an address. */
  public long indexOf(long address) {
    return (address - Refs.HEAP_START) >> shift;
  }

  /** The first card that starts at or after an address, which is also the count of those below. */
  public long indexFrom(long address) {
    return indexOf(address - 1) + 1;
  }

  public long startOf(long cardIndex) {
    return Refs.HEAP_START + (cardIndex << shift);
  }

  public boolean isDirty(Memory memory, long cardIndex) {
    return memory.loadByte(Site.CARD_LOAD, base + cardIndex) == DIRTY;
  }

  public boolean isYoung(Memory memory, long cardIndex) {
    return memory.loadByte(Site.CARD_LOAD, base + cardIndex) == YOUNG;
  }

  public void dirty(Memory memory, long cardIndex) {
    memory.storeByte(Site.CARD_STORE, base + cardIndex, DIRTY);
  }

  /** Where the card that holds an address is kept. */
  public long cardOf(long address) {
    return biasedBase + (address >> shift);
  }

  public int shift() {
    return shift;
  }

  public void clean(Memory memory, long cardIndex) {
    memory.storeByte(Site.CARD_STORE, base + cardIndex, CLEAN);
  }

  /** The first card that is not clean in {@code [from, to)}, or {@code to}. */
  public long nextDirty(Memory memory, long from, long to) {
    return from >= to ? to : memory.skipOnes(Site.CARD_LOAD, base + from, base + to) - base;
  }

  /** The first clean card in {@code [from, to)}, or {@code to}. */
  public long nextClean(Memory memory, long from, long to) {
    long cardIndex = from;
    while (cardIndex < to && isDirty(memory, cardIndex)) {
      cardIndex++;
    }
    return cardIndex;
  }

  /** Sets the cards in {@code [from, to)}, with the world stopped. */
  public void fill(NativeMemory memory, long from, long to, byte value) {
    memory.fill(base + from, base + to, value);
  }
}
