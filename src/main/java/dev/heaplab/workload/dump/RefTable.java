package dev.heaplab.workload.dump;

import com.carrotsearch.hppc.BitMixer;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.object.Refs;

/** From a dump's object ids to refs: an off-heap hash table of fixed size, with linear probing. */
final class RefTable implements AutoCloseable {
  private static final int ENTRY_BYTES = Long.BYTES + Refs.BYTES;

  private final NativeMemory memory;
  private final long capacity;

  RefTable(long entries) {
    memory = new NativeMemory(bytesFor(entries));
    capacity = memory.sizeBytes() / ENTRY_BYTES;
  }

  /** Keeps the table at most half full. */
  static long bytesFor(long entries) {
    return (2 * entries + 1) * ENTRY_BYTES;
  }

  /** Returns false if the id is taken. */
  boolean add(long id, int ref) {
    long entry = find(id);
    boolean absent = memory.getInt(entry + Long.BYTES) == Refs.NULL;
    if (absent) {
      memory.putLong(entry, id);
      memory.putInt(entry + Long.BYTES, ref);
    }
    return absent;
  }

  /** Null for the id 0, and for an object that the dump leaves out. */
  int get(long id) {
    return id == 0 ? Refs.NULL : memory.getInt(find(id) + Long.BYTES);
  }

  private long find(long id) {
    long index = Math.unsignedMultiplyHigh(BitMixer.mix64(id), capacity);
    while (memory.getInt(index * ENTRY_BYTES + Long.BYTES) != Refs.NULL
        && memory.getLong(index * ENTRY_BYTES) != id) {
      index = index + 1 == capacity ? 0 : index + 1;
    }
    return index * ENTRY_BYTES;
  }

  @Override
  public void close() {
    memory.close();
  }
}
