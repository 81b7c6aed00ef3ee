package dev.heaplab.collector.generational;

import dev.heaplab.collector.MutatorState;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Shapes;
import dev.heaplab.heap.Space;
import dev.heaplab.memory.NativeMemory;
import java.util.List;

/**
 * Hands out eden in allocation buffers. A buffer that ends at eden's top grows in place, so a lone
 * mutator wastes nothing and fills eden exactly as HotSpot does without TLABs.
 */
final class EdenAllocator {
  /** A mutator polls once for each buffer. */
  private static final long MAX_BUFFER_BYTES = 16 << 10;

  private static final int MIN_BUFFERS_PER_MUTATOR = 8;

  private final NativeMemory memory;
  private final Space eden;
  private final List<MutatorState> mutators;
  private final long bufferBytes;

  EdenAllocator(NativeMemory memory, Space eden, List<MutatorState> mutators) {
    this.memory = memory;
    this.eden = eden;
    this.mutators = mutators;
    long share = eden.capacityBytes() / ((long) MIN_BUFFERS_PER_MUTATOR * mutators.size());
    bufferBytes = Math.min(MAX_BUFFER_BYTES, Long.highestOneBit(share));
  }

  /** Makes room for an object in the mutator's buffer, if eden has it. */
  synchronized boolean refill(MutatorState mutator, long sizeBytes) {
    long start = mutator.end == eden.top() ? mutator.cursor : eden.top();
    if (start + sizeBytes > eden.end()) {
      return false;
    }
    if (start != mutator.cursor) {
      fillRemainder(mutator);
    }
    eden.setTop(Math.min(eden.end(), Math.max(start + sizeBytes, eden.top() + bufferBytes)));
    mutator.setBuffer(start, eden.top());
    return true;
  }

  /**
   * Makes a new small object's slots null. Buffers are not zeroed beforehand, because these stores
   * overlap the mutator's work and that would not (docs/performance.md). Payloads are never read.
   */
  static void clearSlots(NativeMemory memory, long object, int shape) {
    // The longest header takes two words.
    long words = 2L + (Shapes.smallSlotCount(shape) + 1) / 2;
    long end = object + Math.min(Shapes.smallSizeBytes(shape), words * Refs.WORD_BYTES);
    for (long word = object + Refs.WORD_BYTES; word < end; word += Refs.WORD_BYTES) {
      memory.putLong(word, 0);
    }
  }

  /** The same for at most two slots, which lie within the second and third words. */
  static void clearPair(NativeMemory memory, long object, int shape) {
    if (Shapes.smallSlotCount(shape) > 0) {
      memory.putLong(object + Refs.WORD_BYTES, 0);
      memory.putLong(
          object + Math.min(2 * Refs.WORD_BYTES, Shapes.smallSizeBytes(shape) - Refs.WORD_BYTES),
          0);
    }
  }

  /** Takes back every buffer, with the world stopped. */
  void retireBuffers() {
    for (MutatorState mutator : mutators) {
      if (mutator.end == eden.top()) {
        eden.setTop(mutator.cursor);
      } else {
        fillRemainder(mutator);
      }
      mutator.setBuffer(0, 0);
    }
  }

  /** The mutators keep their buffers: the next object's header overwrites the filler's. */
  void makeParsable() {
    mutators.forEach(this::fillRemainder);
  }

  private void fillRemainder(MutatorState mutator) {
    if (mutator.freeBytes() > 0) {
      Header.storeShape(memory, mutator.cursor, Shapes.free(mutator.freeBytes()));
    }
  }
}
