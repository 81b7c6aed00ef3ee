package dev.heaplab.collector;

import dev.heaplab.memory.Memory;
import dev.heaplab.memory.NativeMemory;
import java.util.List;
import java.util.Optional;

/**
 * A garbage collector for one heap. Between {@link #attach} and {@link #detach} it serves one run.
 */
public interface Collector extends AutoCloseable {
  void attach(Crew crew);

  /**
   * Lets go of the crew, whose threads have stopped.
   *
   * @param failed whether the run was cut short, in which case unfinished marking is given up
   */
  void detach(boolean failed);

  /**
   * Makes the buffer's first bytes, which the mutator has just taken, a new object of a small
   * shape.
   */
  void initialize(Memory memory, MutatorState mutator, long object, int shape);

  /**
   * The same for a pair, which is a shape of at most two slots, where one participant runs at a
   * time. That may allow fewer stores, and no loop.
   */
  default void initializePair(NativeMemory memory, MutatorState mutator, long object, int shape) {
    initialize(memory, mutator, object, shape);
  }

  /**
   * Allocates when the mutator has reached its limit. May collect. Returns the object's address.
   */
  long allocateSlow(MutatorState mutator, int shape);

  /** Allocates where long-lived objects are kept, and never collects. */
  long allocateTenured(MutatorState mutator, int shape);

  /** How many bytes {@link #allocateTenured} has left, in an empty heap and now. */
  TenuredRoom tenuredRoom();

  /** Performs a whole collection, called by a mutator. */
  void collect(CollectionKind kind);

  /** The part of this collector that marks beside the mutators, if it has one. */
  Optional<ConcurrentMarking> concurrentMarking();

  /** The spaces in address order. The first is the one that the cards and the BOT describe. */
  List<SpaceUsage> spaces();

  /** The bytes that count as old. */
  long oldUsedBytes();

  /** What the last sweep left, if this collector sweeps. */
  Optional<FreeSpace> freeSpace();

  /** Lets a reader walk the spaces, with the world stopped. Changes nothing that a run can see. */
  void makeParsable();

  @Override
  void close();

  /** See {@link #tenuredRoom}. */
  record TenuredRoom(long whenEmptyBytes, long nowBytes) {}
}
