package dev.heaplab.heap.barrier;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.stats.Counter;
import java.util.List;

/** A write barrier. One instance serves all the mutators of a run. */
public interface Barrier {
  /**
   * Stores a reference, and records the store.
   *
   * @param memory the mutator's memory, passed apart so that the JIT can know its exact class
   * @param cardAnchor the address whose card stands for the store: the slot in an array, and the
   *     holder in an instance
   */
  void write(
      Memory memory, Participant mutator, long holder, long slot, long cardAnchor, int value);

  /** What every store adds one to. The mutator counts these with its stores, which is quicker. */
  default List<Counter> countedWithEachStore() {
    return List.of();
  }

  /** Hears of an object that a mutator got without following a reference. It may be null. */
  default void revive(Participant mutator, int object) {}

  /** Called with the world stopped, which is what publishes the change. */
  void setPhase(MarkingPhase phase);
}
