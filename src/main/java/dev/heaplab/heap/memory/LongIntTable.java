package dev.heaplab.heap.memory;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.procedures.LongIntProcedure;

/** From longs to ints other than 0, in the {@link Workspace}: a hash table with linear probing. */
public final class LongIntTable implements AutoCloseable {
  private static final int ENTRY_BYTES = Long.BYTES + Integer.BYTES;
  private static final int FIRST_CAPACITY = 256;

  private NativeMemory memory = Workspace.borrow(FIRST_CAPACITY * ENTRY_BYTES);
  private long mask = FIRST_CAPACITY - 1;
  private long size;

  public boolean isEmpty() {
    return size == 0;
  }

  /** 0 if the key is absent. */
  public int get(long key) {
    return valueAt(find(key));
  }

  /** Gives the key's former value. The value 0 removes it. */
  public int put(long key, int value) {
    long index = find(key);
    int former = valueAt(index);
    if (value != 0) {
      store(index, key, value);
      if (former == 0 && ++size > mask - mask / 4) {
        grow();
      }
    } else if (former != 0) {
      size--;
      closeGap(index);
    }
    return former;
  }

  /** The visitor must not change the table. */
  public void forEach(LongIntProcedure visitor) {
    forEach(memory, visitor);
  }

  private static void forEach(NativeMemory entries, LongIntProcedure visitor) {
    for (long entry = 0; entry < entries.sizeBytes(); entry += ENTRY_BYTES) {
      int value = entries.getInt(entry + Long.BYTES);
      if (value != 0) {
        visitor.apply(entries.getLong(entry), value);
      }
    }
  }

  private long home(long key) {
    return BitMixer.mixPhi(key) & mask;
  }

  private long find(long key) {
    long index = home(key);
    while (valueAt(index) != 0 && keyAt(index) != key) {
      index = (index + 1) & mask;
    }
    return index;
  }

  /** Moves back each later entry of the cluster that the gap would hide from its search. */
  private void closeGap(long removed) {
    long gap = removed;
    for (long index = (gap + 1) & mask; valueAt(index) != 0; index = (index + 1) & mask) {
      if (((index - home(keyAt(index))) & mask) >= ((index - gap) & mask)) {
        store(gap, keyAt(index), valueAt(index));
        gap = index;
      }
    }
    store(gap, 0, 0);
  }

  private void grow() {
    NativeMemory larger = Workspace.borrow(2 * memory.sizeBytes());
    try (NativeMemory full = memory) {
      memory = larger;
      mask = 2 * mask + 1;
      forEach(full, (key, value) -> store(find(key), key, value));
    }
  }

  private long keyAt(long index) {
    return memory.getLong(index * ENTRY_BYTES);
  }

  private int valueAt(long index) {
    return memory.getInt(index * ENTRY_BYTES + Long.BYTES);
  }

  private void store(long index, long key, int value) {
    memory.putLong(index * ENTRY_BYTES, key);
    memory.putInt(index * ENTRY_BYTES + Long.BYTES, value);
  }

  @Override
  public void close() {
    memory.close();
  }
}
