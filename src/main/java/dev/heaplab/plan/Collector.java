package dev.heaplab.plan;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.FreeSpace;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.heap.verify.HeapView;
import dev.heaplab.heap.verify.Invariant;
import dev.heaplab.heap.verify.Moment;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A garbage collector for one heap. Between {@link #attach} and {@link #detach} it serves one run.
 */
public interface Collector extends AutoCloseable {
  /** How many bytes of objects {@link #allocateTenured} can take, in an empty heap and now. */
  record TenuredRoom(long whenEmptyBytes, long nowBytes) {}

  /** Makes the start of a free block an object of a small shape, and the rest a free block. */
  interface Cutter {
    void cutObject(Memory memory, long object, long restFrom, long restTo, int shape);
  }

  void attach(Crew crew);

  /** Whether its decisions depend on the run's {@link Crew#pricing}. */
  default boolean readsClock() {
    return false;
  }

  /**
   * Lets go of the crew, whose threads have stopped.
   *
   * @param failed whether the run was cut short, in which case unfinished marking is given up
   */
  void detach(boolean failed);

  /**
   * For a collector that walks the mutators' buffers while they fill, and so needs them parsable.
   */
  default Optional<Cutter> cutter() {
    return Optional.empty();
  }

  /** Whether a young collection copies an object's children right after it. */
  default boolean copiesDepthFirst() {
    return false;
  }

  /**
   * Whether its JVM's rule for soft references goes by what any pause left, or the last full one.
   */
  default boolean softRuleFollowsYoungPauses() {
    return false;
  }

  /** Hears of a store into a static field. Every collection visits the statics in any case. */
  default void staticStored(MutatorState mutator, int value) {}

  /**
   * Allocates when the mutator has reached its limit. May collect. Returns the object's address.
   */
  long allocateSlow(MutatorState mutator, int shape);

  /** Allocates where long-lived objects are kept, and never collects. */
  long allocateTenured(MutatorState mutator, int shape);

  TenuredRoom tenuredRoom();

  /** Performs a whole collection, called by a mutator. */
  void collect(CollectionKind kind);

  /** A program's {@code System.gc()}. */
  default void systemGc() {
    collect(CollectionKind.FULL);
  }

  /** The collection with which a JVM tries to unload classes. */
  default void metadataThreshold() {
    collect(CollectionKind.FULL);
  }

  /** One entry for each space that the plan declares. */
  List<SpaceUsage> spaces();

  /** The bytes that count as old. */
  long oldUsedBytes();

  /** The present value of each {@link Counter#level} that the plan declares. */
  default Map<Counter, Long> levels() {
    return Map.of();
  }

  /** Makes the stopped heap parsable, which changes nothing that a run can see. */
  HeapView view();

  /** What must hold at a moment, beside a right BOT and an unchanged object graph. */
  List<Invariant> invariants(HeapView view, Moment moment);

  /** The part of this collector that marks beside the mutators, if it has one. */
  default Optional<ConcurrentMarking> concurrentMarking() {
    return Optional.empty();
  }

  /** What the last sweep left, if this collector sweeps. */
  default Optional<FreeSpace> freeSpace() {
    return Optional.empty();
  }

  /** Frees what it holds off-heap beside the heap's own memory. */
  @Override
  default void close() {}
}
