package dev.heaplab.runtime;

import dev.heaplab.barrier.Barrier;
import dev.heaplab.memory.Memory;
import dev.heaplab.memory.NativeMemory;
import dev.heaplab.memory.Site;
import dev.heaplab.metadata.Participant;
import dev.heaplab.object.Refs;
import dev.heaplab.object.Roots;
import dev.heaplab.object.Shapes;
import dev.heaplab.plan.Collector;
import dev.heaplab.space.MutatorState;

/**
 * What a JVM would compile into the program: bump allocation, the barrier and loads. Each kind of
 * run gets its own copy of this class from {@link Specializer}. The branches on {@code plain} look
 * idle, but they tell the JIT the memory's exact class, which keeps all dispatch on orderings out
 * of deterministic runs (docs/performance.md).
 */
final class FastPaths extends Mutator {
  private final MutatorState state;
  private final Participant self;

  private final Shapes shapes;
  private final Collector collector;
  private final Barrier barrier;
  private final NativeMemory plainMemory;
  private final Memory memory;
  private final boolean plain;

  FastPaths(Seat seat) {
    super(seat);
    Run run = seat.run();
    state = seat.state();
    self = state.participant;

    shapes = run.parts().heap().shapes();
    collector = run.collector();
    barrier = run.barrier();
    plainMemory = run.parts().memory();
    memory = self.memory();
    plain = run.config().mode() == Mode.DETERMINISTIC;
  }

  @Override
  public int allocate(int shape) {
    if (!fits(shape)) {
      return allocateSlow(shape);
    }
    long object = bump(shape);
    if (plain) {
      collector.initialize(plainMemory, state, object, shape);
    } else {
      collector.initialize(memory, state, object, shape);
    }
    return Refs.of(object);
  }

  private boolean fits(int shape) {
    return Shapes.isSmall(shape) && state.cursor + Shapes.smallSizeBytes(shape) <= state.limit;
  }

  private long bump(int shape) {
    long object = state.cursor;
    int sizeBytes = Shapes.smallSizeBytes(shape);
    state.cursor = object + sizeBytes;
    state.newObjects++;
    state.newBytes += sizeBytes;
    return object;
  }

  @Override
  public void storeField(int instance, int index, int value) {
    long holder = Refs.address(instance);
    write(holder, shapes.field(holder, index), holder, value);
  }

  @Override
  public void storeElement(int array, int index, int value) {
    long holder = Refs.address(array);
    long slot = shapes.element(holder, index);
    write(holder, slot, slot, value);
  }

  @Override
  public void storeStatic(Roots statics, int index, int value) {
    statics.set(index, value);
    collector.staticStored(state, value);
  }

  private void write(long holder, long slot, long cardAnchor, int value) {
    state.newStores++;
    if (plain) {
      barrier.write(plainMemory, self, holder, slot, cardAnchor, value);
    } else {
      barrier.write(memory, self, holder, slot, cardAnchor, value);
    }
  }

  @Override
  public int loadField(int instance, int index) {
    return read(shapes.field(Refs.address(instance), index));
  }

  @Override
  public int loadElement(int array, int index) {
    return read(shapes.element(Refs.address(array), index));
  }

  private int read(long slot) {
    return plain ? plainMemory.getInt(slot) : memory.loadInt(Site.REFERENCE_LOAD, slot);
  }
}
