package dev.heaplab.check.model;

import dev.heaplab.check.model.ArmInstruction.Barrier;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A thread that runs ahead of the loads that are waiting, as a processor does. It goes on with a
 * stand-in for each missing value, until it meets something that Arm orders after such a load.
 */
final class ArmThread {
  static final int NOT_WAITING = -1;

  /**
   * The instructions that are certain to be on the thread's path, by index.
   *
   * @param end the thread at its end, if the path goes that far
   * @param tooLong whether the path was cut at {@link ArmInstruction#MAX_PER_THREAD}
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared, and read on every step
  record Window(
      @Nullable ArmInstruction[] instructions,
      long mask,
      @Nullable AnalysedContinuation end,
      boolean tooLong) {}

  final AnalysedContinuation start;

  /** For a waiting load, the id of the first access that it may read. */
  final int[] waitingSince = new int[ArmInstruction.MAX_PER_THREAD];

  Window window = new Window(new ArmInstruction[0], 0, null, false);

  private final LongToIntFunction initialValues;
  private final @Nullable ArmAccess[] performed = new ArmAccess[ArmInstruction.MAX_PER_THREAD];
  private final @Nullable ArmInstruction[] scratch = new ArmInstruction[performed.length];
  private long performedMask;

  ArmThread(AnalysedContinuation start, LongToIntFunction initialValues) {
    this.start = start;
    this.initialValues = initialValues;
    Arrays.fill(waitingSince, NOT_WAITING);
    window = decodeAfter(null);
  }

  ArmInstruction instruction(int index) {
    return Objects.requireNonNull(window.instructions()[index]);
  }

  @Nullable ArmAccess performed(int index) {
    return performed[index];
  }

  long performedMask() {
    return performedMask;
  }

  /** The instructions in the window that are still to be performed. */
  long pending() {
    return window.mask() & ~performedMask;
  }

  void perform(ArmAccess access) {
    performed[access.index] = access;
    performedMask |= 1L << access.index;
  }

  void undo(ArmAccess access) {
    performed[access.index] = null;
    performedMask &= ~(1L << access.index);
  }

  /** What is left of the thread, or null if it has run ahead or is between two halves. */
  @Nullable AnalysedContinuation rest() {
    if (pending() == 0) {
      return window.end();
    }
    ArmInstruction next = instruction(Long.numberOfTrailingZeros(pending()));
    return performedMask >>> next.index != 0 || next.isSecondHalf() ? null : next.at;
  }

  /** Whether an instruction below {@code limit} that is in the window may yet store there. */
  boolean hasPendingStore(long address, int limit) {
    for (long rest = pending(); rest != 0; rest &= rest - 1) {
      ArmInstruction instruction = instruction(Long.numberOfTrailingZeros(rest));
      if (instruction.index < limit
          && instruction.action.mayWrite()
          && instruction.action.address() == address) {
        return true;
      }
    }
    return false;
  }

  boolean mayYetWrite(long address) {
    return pending() != 0
        && (hasPendingStore(address, ArmInstruction.MAX_PER_THREAD)
            || instruction(window.instructions().length - 1).at.mayWrite(address));
  }

  /**
   * Decodes the path again after a load that has just been performed, or has begun to wait.
   *
   * @return false if that changed an instruction that had been taken for certain
   */
  boolean advancePast(ArmInstruction load) {
    Window before = window;
    window = decodeAfter(load);
    for (int index = load.index + 1; index < before.instructions().length; index++) {
      ArmInstruction was = before.instructions()[index];
      if (was != null && ((window.mask() & was.bit()) == 0 || !agree(was, instruction(index)))) {
        return false;
      }
    }
    return true;
  }

  private boolean agree(ArmInstruction was, ArmInstruction is) {
    boolean stored = was.stores && performed[was.index] != null;
    return was.action.kind() == is.action.kind()
        && was.action.address() == is.action.address()
        && (!stored || was.action.value() == is.action.value());
  }

  private Window decodeAfter(@Nullable ArmInstruction from) {
    int length = from == null ? 0 : from.index + 1;
    System.arraycopy(window.instructions(), 0, scratch, 0, length);
    long mask = from == null ? 0 : window.mask() & ((from.bit() << 1) - 1);
    AnalysedContinuation end = null;
    boolean tooLong = false;
    ArmInstruction last = from;
    while (last == null || !isUntriedLoad(last)) {
      ArmInstruction next;
      if (last != null && last.isFirstHalf() && isKnownToStore(last)) {
        next = new ArmInstruction(last, Barrier.NONE, last.at, true, performedMask);
      } else {
        AnalysedContinuation at =
            last == null ? start : threadAfter(last, (last.loads() & ~performedMask) != 0);
        if (at == null) {
          break;
        }
        Barrier barrier = Barrier.NONE;
        Action action = at.action();
        while (action != null && action.kind() == Action.Kind.FENCE) {
          barrier = barrier.and(action.mode().ordering());
          at = at.after(0);
          action = at.action();
        }
        if (action == null) {
          end = at;
          break;
        }
        next = new ArmInstruction(last, barrier, at, !action.reads(), performedMask);
      }
      tooLong = next.nextIndex() > ArmInstruction.MAX_PER_THREAD;
      if (tooLong || (next.gate & ~performedMask) != 0) {
        break;
      }
      Arrays.fill(scratch, length, next.index, null);
      scratch[next.index] = next;
      length = next.index + 1;
      mask |= next.bit();
      last = next;
    }
    return new Window(Arrays.copyOf(scratch, length), mask, end, tooLong);
  }

  /** Null if a stand-in makes the code throw, which is a branch on a load that is still waiting. */
  private @Nullable AnalysedContinuation threadAfter(ArmInstruction last, boolean runningAhead) {
    try {
      return last.at.after(resultOf(last));
    } catch (RuntimeException failure) {
      if (runningAhead) {
        return null;
      }
      throw failure;
    }
  }

  private boolean isUntriedLoad(ArmInstruction instruction) {
    return !instruction.stores
        && performed[instruction.index] == null
        && waitingSince[instruction.index] == NOT_WAITING;
  }

  private boolean isKnownToStore(ArmInstruction firstHalf) {
    ArmAccess load = performed[firstHalf.index];
    return load == null
        ? !firstHalf.action.kind().compares()
        : firstHalf.action.writesOnFinding(load.value);
  }

  /** What the instruction's action returns, or a stand-in if that is not known yet. */
  private int resultOf(ArmInstruction instruction) {
    Action action = instruction.action;
    if (!action.reads()) {
      return 0;
    }
    ArmAccess load = performed[instruction.index - (instruction.stores ? 1 : 0)];
    if (load != null) {
      return load.value;
    }
    return action.kind().compares()
        ? action.expected()
        : initialValues.applyAsInt(action.address());
  }
}
