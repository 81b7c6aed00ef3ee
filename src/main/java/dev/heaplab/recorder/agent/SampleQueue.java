package dev.heaplab.recorder.agent;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The stub's {@code shared} structure. Samples are known by their place in the whole run. */
final class SampleQueue {
  private static final int QUEUED_AT_COLLECTION = 8;
  private static final int LOST = 16;
  private static final int OVERHEAD_NANOS = 24;
  private static final int SAMPLES = 32;

  private static final int WEAK = 0;
  private static final int PADDED_BYTES = 8;
  private static final int NEW_CLASS = 16;
  private static final int CLASS_INDEX = 24;
  private static final int LENGTH = 28;
  private static final int SAMPLE_BYTES = 32;

  private final ByteBuffer shared = Stub.queue().order(ByteOrder.nativeOrder());
  private final int capacity = (shared.capacity() - SAMPLES) / SAMPLE_BYTES;

  /** How many samples came before the last collection. */
  long queuedAtCollection() {
    return shared.getLong(QUEUED_AT_COLLECTION);
  }

  /** Those for which there was no room. */
  long lost() {
    return shared.getLong(LOST);
  }

  /** The time that the program has lost to collections, to turns and to the stub. */
  long overheadNanos() {
    return shared.getLong(OVERHEAD_NANOS);
  }

  long weak(long sample) {
    return shared.getLong(at(sample) + WEAK);
  }

  /** 0 for a call of {@code System.gc()}. */
  long paddedBytes(long sample) {
    return shared.getLong(at(sample) + PADDED_BYTES);
  }

  /** A global reference with the first sample of a class, and otherwise 0. */
  long newClass(long sample) {
    return shared.getLong(at(sample) + NEW_CLASS);
  }

  int classIndex(long sample) {
    return shared.getInt(at(sample) + CLASS_INDEX);
  }

  int length(long sample) {
    return shared.getInt(at(sample) + LENGTH);
  }

  private int at(long sample) {
    return SAMPLES + (int) (sample % capacity) * SAMPLE_BYTES;
  }
}
