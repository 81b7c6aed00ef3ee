package dev.heaplab.plan.shared;

import static dev.heaplab.heap.memory.Prefetcher.CACHE_LINE_BYTES;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.object.SlotLayout;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.heap.space.MutatorState;
import java.util.List;

/**
 * Hands out eden in allocation buffers. A buffer that ends at eden's top grows in place, so a lone
 * mutator wastes nothing and fills eden exactly as HotSpot does without TLABs.
 */
public final class BufferAllocator {
  private static final int MIN_BUFFERS_PER_MUTATOR = 8;

  private static final int SLOTS_IN_A_STORE = Long.BYTES / Refs.BYTES;

  private final NativeMemory memory;
  private final BumpSpace eden;
  private final List<MutatorState> mutators;
  private final long mostBufferBytes;

  public BufferAllocator(NativeMemory memory, BumpSpace eden, List<MutatorState> mutators) {
    this.memory = memory;
    this.eden = eden;
    this.mutators = mutators;
    long share = eden.capacityBytes() / ((long) MIN_BUFFERS_PER_MUTATOR * mutators.size());
    mostBufferBytes = Long.highestOneBit(share);
  }

  /** Allocates from the mutator's buffer, which is refilled if need be. */
  public long allocate(MutatorState mutator, int shape, long sizeBytes) {
    if (sizeBytes > mutator.freeBytes() && !refill(mutator, sizeBytes)) {
      return MutatorState.NO_ROOM;
    }
    long object = mutator.bump(sizeBytes);
    memory.zero(object, object + sizeBytes);
    Header.initialize(mutator.participant.memory(), object, shape);
    return object;
  }

  private synchronized boolean refill(MutatorState mutator, long sizeBytes) {
    long start = mutator.end == eden.top() ? mutator.cursor() : eden.top();
    if (start + sizeBytes > eden.end()) {
      return false;
    }
    if (start != mutator.cursor()) {
      fillRemainder(mutator);
    }
    long bufferBytes = Math.min(mostBufferBytes, mutator.mostBufferBytes);
    eden.setTop(Math.min(eden.end(), Math.max(start + sizeBytes, eden.top() + bufferBytes)));

    mutator.setBuffer(start, eden.top());
    return true;
  }

  /** Makes bytes from a buffer a new object of a small shape, where nothing races. */
  public static void initialize(SlotLayout layout, NativeMemory plain, long object, int shape) {
    clearSlots(layout, plain, object, shape);
    plain.putLong(object, Header.fresh(shape));
  }

  /** The same, with the header stored at its sites' orderings. */
  public static void initializeOrdered(
      SlotLayout layout, NativeMemory plain, Memory memory, long object, int shape) {
    clearSlots(layout, plain, object, shape);
    // The ordered stores of a header leave the age as they find it.
    plain.putLong(object, 0);
    Header.initialize(memory, object, shape);
  }

  /** Payloads are never read, and clearing whole buffers beforehand is slower. */
  private static void clearSlots(SlotLayout layout, NativeMemory plain, long object, int shape) {
    int fields = Shapes.kindAndSlots(shape);
    // One store for all cases, because each access that the JIT inlines spends much of its budget.
    long word = object;
    if (fields > 0 && fields <= SLOTS_IN_A_STORE) {
      // A lone slot takes the end of the header along, which is written next.
      word = layout.field(object, fields) - Long.BYTES;
    } else if (Shapes.smallSlotCount(shape) > 0) {
      clearSlow(layout, plain, object, shape);
    } else if (Shapes.smallSizeBytes(shape) > CACHE_LINE_BYTES) {
      // The processor's prefetcher loses track of allocation that keeps skipping a line.
      word += CACHE_LINE_BYTES;
    }
    plain.putLong(word, 0);
  }

  private static void clearSlow(SlotLayout layout, NativeMemory plain, long object, int shape) {
    long end = layout.smallSlotsEnd(object, shape);
    for (long word = object + Refs.WORD_BYTES; word < end; word += Refs.WORD_BYTES) {
      plain.putLong(word, 0);
    }
  }

  /** Takes back every buffer, with the world stopped. */
  public void retireBuffers() {
    for (MutatorState mutator : mutators) {
      if (mutator.end == eden.top()) {
        eden.setTop(mutator.cursor());
      } else {
        fillRemainder(mutator);
      }
      mutator.setBuffer(0, 0);
    }
  }

  /** The mutators keep their buffers: the next object's header overwrites the filler's. */
  public void makeParsable() {
    mutators.forEach(this::fillRemainder);
  }

  private void fillRemainder(MutatorState mutator) {
    if (mutator.freeBytes() > 0) {
      Header.storeShape(memory, mutator.cursor(), Shapes.free(mutator.freeBytes()));
    }
  }
}
