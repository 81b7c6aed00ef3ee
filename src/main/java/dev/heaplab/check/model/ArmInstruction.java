package dev.heaplab.check.model;

import dev.heaplab.heap.memory.Ordering;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A load or a store on one path through a thread, with the earlier ones that Arm's model orders
 * before it ({@code lob} in {@code aarch64.cat}). A read-modify-write is a load and then a store.
 * Sets of instructions are bit masks by {@link #index}.
 */
final class ArmInstruction {
  static final int MAX_PER_THREAD = Long.SIZE;

  /** The strongest barrier between two instructions. */
  enum Barrier {
    NONE,
    /** DMB ISHLD. */
    LOADS,
    /** DMB ISH. */
    FULL;

    Barrier and(Ordering fence) {
      if (this == FULL || fence.releases()) {
        return FULL;
      }
      return fence.acquires() ? LOADS : this;
    }
  }

  /** The thread, about to perform the action that this is part of. */
  final AnalysedContinuation at;

  final Action action;
  final boolean stores;

  /** Its place in its thread. A failed compare-and-swap leaves the place of its store empty. */
  final int index;

  /** The earlier instructions that are ordered before it. */
  long orderedAfter;

  /** The loads that are ordered before every store from here on. */
  long gate;

  /** For a store, the loads without which its value is not known. */
  long inputs;

  private final @Nullable ArmInstruction previous;

  /** For a store, the loads that its address or value is computed from. */
  private long operands;

  /** For a load, what a use of its result depends on. */
  private long result;

  // These describe the thread up to this instruction and with it.
  private long all;
  private long loads;
  private long releases;
  private long beforeAll;
  private long beforeStores;

  /**
   * @param performed the instructions that have been performed, of which only compare-and-swaps
   *     matter: until then, it is not known whether one stores
   */
  ArmInstruction(
      @Nullable ArmInstruction previous,
      Barrier barrier,
      AnalysedContinuation at,
      boolean stores,
      long performed) {
    this.previous = previous;
    this.at = at;
    this.stores = stores;
    action = Objects.requireNonNull(at.action());
    index = previous == null ? 0 : isSecondHalf() ? previous.index + 1 : previous.nextIndex();
    if (previous != null) {
      inherit(previous, barrier);
    }
    Dependencies dependencies = at.dependencies();
    long address = resolve(dependencies.address());
    beforeStores |= address | resolve(dependencies.control());
    // With no store to come, nothing is gained by running ahead.
    gate = at.mayWriteAnywhere() ? (beforeAll | beforeStores) & loads : loads;
    orderedAfter = beforeAll | address;
    if (stores) {
      orderStore(address, dependencies);
    } else {
      orderLoad(performed);
    }
    all |= bit();
  }

  long bit() {
    return 1L << index;
  }

  /** The loads up to this instruction and with it. */
  long loads() {
    return loads;
  }

  /** Whether this is the store of a read-modify-write. */
  boolean isSecondHalf() {
    return stores && action.reads();
  }

  boolean isFirstHalf() {
    return !stores && action.mayWrite();
  }

  /** The index of the instruction that starts the next action. */
  int nextIndex() {
    return index + (isFirstHalf() ? 2 : 1);
  }

  private void inherit(ArmInstruction from, Barrier barrier) {
    all = from.all;
    loads = from.loads;
    releases = from.releases;
    beforeStores = from.beforeStores;
    beforeAll =
        switch (barrier) {
          case NONE -> from.beforeAll;
          case LOADS -> from.beforeAll | loads;
          case FULL -> all;
        };
  }

  private void orderStore(long address, Dependencies dependencies) {
    operands = address | resolve(dependencies.data());
    inputs = operands | resolve(dependencies.choice());
    if (action.kind().isFetchOp()) {
      inputs |= bit() >>> 1;
    }
    orderedAfter |= beforeStores | inputs;
    for (ArmInstruction earlier = previous; earlier != null; earlier = earlier.previous) {
      if (earlier.action.address() == action.address()) {
        orderedAfter |= earlier.bit();
      }
    }
    if (action.mode().ordering().releases()) {
      orderedAfter |= all;
      releases |= bit();
      if (isSecondHalf() && acquires()) {
        beforeAll = all | bit();
      }
    }
  }

  private void orderLoad(long performed) {
    result = bit();
    ArmInstruction source = localSource(performed);
    if (source != null) {
      orderedAfter |= source.operands;
      if (source.isSecondHalf()) {
        ArmInstruction firstHalf = Objects.requireNonNull(source.previous);
        orderedAfter |= acquires() ? firstHalf.bit() : 0;
        result |= source.action.kind().isFetchOp() ? firstHalf.result : 0;
      }
    }
    if (acquires()) {
      orderedAfter |= releases;
      beforeAll |= bit();
    }
    loads |= bit();
  }

  /** A compare-and-swap is one instruction, so either of its orderings makes it acquire. */
  private boolean acquires() {
    return action.mode().ordering().acquires() || action.failure().ordering().acquires();
  }

  /** The thread's latest store to this location. Null if there is none, or it is not known yet. */
  private @Nullable ArmInstruction localSource(long performed) {
    for (ArmInstruction earlier = previous; earlier != null; earlier = earlier.previous) {
      if (earlier.action.address() == action.address()) {
        if (earlier.stores) {
          return earlier;
        }
        if (earlier.isFirstHalf() && (performed & earlier.bit()) == 0) {
          return null;
        }
      }
    }
    return null;
  }

  /** Turns a set of {@link Dependencies}, which counts loads alone, into instructions. */
  private long resolve(long ordinals) {
    long instructions = 0;
    if (ordinals != 0) {
      int ordinal = Long.bitCount(loads);
      for (ArmInstruction earlier = previous; earlier != null; earlier = earlier.previous) {
        if (!earlier.stores && (ordinals >>> --ordinal & 1) != 0) {
          instructions |= earlier.result;
        }
      }
    }
    return instructions;
  }
}
