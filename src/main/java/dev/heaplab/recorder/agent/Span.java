package dev.heaplab.recorder.agent;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A range of the JVM's own memory. An access outside it throws, and touches nothing. */
final class Span {
  private static final int CHUNK_SHIFT = 30;
  private static final long CHUNK_BYTES = 1L << CHUNK_SHIFT;

  /** A buffer holds under 2 GiB. Each runs this far into the next, so that no access needs two. */
  private static final int OVERLAP_BYTES = 1 << 16;

  private final long start;
  private final ByteBuffer[] chunks;

  Span(long start, long end) {
    this.start = start;
    chunks = new ByteBuffer[(int) ((end - start + CHUNK_BYTES - 1) >> CHUNK_SHIFT)];
    for (int i = 0; i < chunks.length; i++) {
      long from = start + i * CHUNK_BYTES;
      int bytes = (int) Math.min(end - from, CHUNK_BYTES + OVERLAP_BYTES);
      chunks[i] = Stub.view(from, bytes).order(ByteOrder.nativeOrder());
    }
  }

  byte getByte(long address) {
    return chunk(address).get(offset(address));
  }

  void putByte(long address, byte value) {
    chunk(address).put(offset(address), value);
  }

  int getInt(long address) {
    return chunk(address).getInt(offset(address));
  }

  void putInt(long address, int value) {
    chunk(address).putInt(offset(address), value);
  }

  long getLong(long address) {
    return chunk(address).getLong(offset(address));
  }

  void copyTo(long address, ByteBuffer target, int targetOffset, int bytes) {
    target.put(targetOffset, chunk(address), offset(address), bytes);
  }

  private ByteBuffer chunk(long address) {
    return chunks[Math.toIntExact((address - start) >> CHUNK_SHIFT)];
  }

  private int offset(long address) {
    return (int) ((address - start) & (CHUNK_BYTES - 1));
  }
}
