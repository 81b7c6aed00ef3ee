package dev.heaplab.collector.generational;

import dev.heaplab.collector.MutatorState;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.Shapes;
import dev.heaplab.heap.Space;
import dev.heaplab.memory.NativeMemory;
import java.util.List;

/**
 * Hands out eden in allocation buffers. A buffer that ends at eden's top grows in place, so a lone
 * mutator wastes nothing and fills eden exactly as HotSpot does without TLABs.
 */
final class EdenAllocator {
  /** Small enough that what was zeroed is still in the first-level cache when it is allocated. */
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
  boolean refill(MutatorState mutator, long sizeBytes) {
    long zeroFrom;
    synchronized (this) {
      zeroFrom = eden.top();
      long start = mutator.end == zeroFrom ? mutator.cursor : zeroFrom;
      if (start + sizeBytes > eden.end()) {
        return false;
      }
      if (start != mutator.cursor) {
        fillRemainder(mutator);
      }
      eden.setTop(Math.min(eden.end(), Math.max(start + sizeBytes, zeroFrom + bufferBytes)));
      mutator.setBuffer(start, eden.top());
    }
    memory.zero(zeroFrom, mutator.end);
    return true;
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
