package dev.heaplab.runtime;

import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.RootSet;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.runtime.result.Report;

/**
 * A workload's hands on the heap. Objects are refs, and {@link Refs#NULL} is null.
 *
 * <p>Collections happen only inside {@link #allocate}, {@link #poll} and the {@link #controls}.
 * Across those, a ref is good only if it is held in roots.
 */
public abstract class Mutator {
  /** Polls between two updates of the heap's live metrics. */
  private static final int POLLS_PER_PUBLICATION = 64;

  /** One mutator's place in a run. */
  record Seat(Run run, int index, MutatorState state) {}

  private final Run run;
  private final int index;
  private final MutatorState state;
  private int polls;
  private long expectedBytes;
  private long allocatedBytes;
  private volatile double progress;

  Mutator(Seat seat) {
    run = seat.run();
    index = seat.index();
    state = seat.state();
  }

  /** A new object whose slots are null. */
  public abstract int allocate(int shape);

  public abstract void storeField(int instance, int index, int value);

  public abstract void storeElement(int array, int index, int value);

  /** Stores into a static field. */
  public abstract void storeStatic(Roots statics, int index, int value);

  public abstract int loadField(int instance, int index);

  public abstract int loadElement(int array, int index);

  /** Stores into an object of either kind. */
  public final void store(int object, int slot, int value) {
    if (shapes().isReferenceArray(shapeOf(object))) {
      storeElement(object, slot, value);
    } else {
      storeField(object, slot, value);
    }
  }

  /** Loads from an object of either kind. */
  public final int load(int object, int slot) {
    return shapes().isReferenceArray(shapeOf(object))
        ? loadElement(object, slot)
        : loadField(object, slot);
  }

  final int allocateSlow(int shape) {
    poll(state.bytesSincePollWasSet() + shapes().sizeBytes(shape));
    return counted(run.collector().allocateSlow(state, shape), shape);
  }

  final int counted(long object, int shape) {
    state.newObjects++;
    state.newBytes += shapes().sizeBytes(shape);
    return Refs.of(object);
  }

  /** Must be told of each object that is read from {@link WeakRoots}, which no marker follows. */
  public final int revive(int object) {
    run.barrier().revive(state.participant, object);
    return object;
  }

  /** Lets readers and cancellation in. A loop that may not allocate must call this now and then. */
  public final void poll() {
    poll(0);
  }

  private void poll(long newBytes) {
    allocatedBytes += newBytes;
    if (++polls % POLLS_PER_PUBLICATION == 0) {
      run.publish(state.counters());
      if (expectedBytes > 0) {
        setProgress(Math.min(allocatedBytes, expectedBytes), expectedBytes);
      }
    }
    run.scheduler().poll(index, newBytes);
  }

  /** What a program could not do, but a script or a loader may. */
  public final HeapControls controls() {
    return new HeapControls(run, this, state);
  }

  /** Runs of one kind share compiled code. */
  public final RunKind kind() {
    return run.kind();
  }

  public final Shapes shapes() {
    return run.parts().heap().shapes();
  }

  public final int shapeOf(int object) {
    return Header.loadShape(run.parts().memory(), Refs.address(object));
  }

  /** Roots stay when the run ends, until a run without {@code keepRoots}. */
  public final RootSet roots() {
    return run.parts().roots();
  }

  /** The run's seed for the first mutator, and the next numbers for the others. */
  public final long seed() {
    return run.config().seed() + index;
  }

  public final Report report() {
    return run.report();
  }

  /** Has progress follow allocation, so that the program's loops need not report it. */
  public final void expectToAllocate(double bytes) {
    expectedBytes = (long) bytes;
  }

  public final void setProgress(long done, long total) {
    progress = total == 0 ? 1 : (double) done / total;
  }

  final double progress() {
    return progress;
  }
}
