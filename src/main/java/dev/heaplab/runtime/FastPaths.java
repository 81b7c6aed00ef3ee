package dev.heaplab.runtime;

import dev.heaplab.heap.barrier.Barrier;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.object.SlotLayout;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.shared.BufferAllocator;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * What a JVM would compile into the program: bump allocation, the barrier and loads. Each kind of
 * run gets its own copy of this class from {@link Specializer}. The branches on {@code PLAIN} look
 * idle, but they tell the JIT the memory's exact class, which keeps all dispatch on orderings out
 * of deterministic runs (docs/performance.md).
 */
final class FastPaths extends Mutator {
  private static final RunKind KIND = Specializer.kindOf(MethodHandles.lookup());
  private static final boolean PLAIN = KIND.mode() == Mode.DETERMINISTIC;
  private static final SlotLayout SLOTS = SlotLayout.of(KIND.compactHeaders());

  private final MutatorState state;
  private final Participant self;

  private final Collector collector;
  private final Collector.@Nullable Cutter cutter;
  private final Barrier barrier;
  private final NativeMemory plainMemory;
  private final Memory memory;

  FastPaths(Seat seat) {
    super(seat);
    Run run = seat.run();
    state = seat.state();
    self = state.participant;

    collector = run.collector();
    cutter = collector.cutter().orElse(null);
    barrier = run.barrier();
    plainMemory = run.parts().memory();
    memory = self.memory();
    state.countWithEachStore(barrier.countedWithEachStore());
  }

  @Override
  public int allocate(int shape) {
    int sizeBytes = Shapes.smallSizeBytes(shape);
    if (!Shapes.isSmall(shape) || !state.isWithinLimit(sizeBytes)) {
      return allocateSlow(shape);
    }
    long object = state.takeObject(sizeBytes);
    if (cutter != null) {
      cutter.cutObject(PLAIN ? plainMemory : memory, object, object + sizeBytes, state.end, shape);
    } else if (PLAIN) {
      BufferAllocator.initialize(SLOTS, plainMemory, object, shape);
    } else {
      BufferAllocator.initializeOrdered(SLOTS, plainMemory, memory, object, shape);
    }
    return Refs.of(object);
  }

  @Override
  public void storeField(int instance, int index, int value) {
    long holder = Refs.address(instance);
    write(holder, SLOTS.field(holder, index), holder, value);
  }

  @Override
  public void storeElement(int array, int index, int value) {
    long holder = Refs.address(array);
    long slot = SLOTS.element(holder, index);
    write(holder, slot, slot, value);
  }

  @Override
  public void storeStatic(Roots statics, int index, int value) {
    statics.set(index, value);
    collector.staticStored(state, value);
  }

  private void write(long holder, long slot, long cardAnchor, int value) {
    state.newStores++;
    if (PLAIN) {
      barrier.write(plainMemory, self, holder, slot, cardAnchor, value);
    } else {
      barrier.write(memory, self, holder, slot, cardAnchor, value);
    }
  }

  @Override
  public int loadField(int instance, int index) {
    return read(SLOTS.field(Refs.address(instance), index));
  }

  @Override
  public int loadElement(int array, int index) {
    return read(SLOTS.element(Refs.address(array), index));
  }

  private int read(long slot) {
    return PLAIN ? plainMemory.getInt(slot) : memory.loadInt(Site.REFERENCE_LOAD, slot);
  }
}
