package dev.heaplab.plan.shared;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Prefetcher;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** Hands a copying collector its roots, and prefetches each one's object a turn ahead. */
public final class RootScan {
  private final NativeMemory memory;
  private final Prefetcher prefetcher;
  private final Shapes shapes;
  private final IntPredicate isCollected;
  private final IntUnaryOperator evacuate;

  /** The size of the last root's object, which the next is likely to have too. */
  private long lastBytes;

  /** {@code evacuate} gets every root that is not null, and returns where its object is now. */
  public RootScan(HeapParts parts, IntPredicate isCollected, IntUnaryOperator evacuate) {
    this.isCollected = isCollected;
    this.evacuate = evacuate;
    memory = parts.memory();
    prefetcher = new Prefetcher(memory);
    shapes = parts.heap().shapes();
  }

  /** Updates one of so many equal slices of a group. */
  public void update(Roots roots, int slice, int slices) {
    roots.update(slice, slices, this::prefetch, this::visit);
  }

  private void prefetch(int ref) {
    if (isCollected.test(ref)) {
      prefetcher.range(Refs.address(ref), Refs.address(ref) + lastBytes);
    }
  }

  private int visit(int ref) {
    memory.stopIfAbandoned();
    if (isCollected.test(ref)) {
      lastBytes = shapes.sizeBytes(memory.getInt(Refs.address(ref) + Header.SHAPE_OFFSET));
    }
    return evacuate.applyAsInt(ref);
  }
}
