package dev.heaplab.check.litmus;

import dev.heaplab.check.model.Action;
import dev.heaplab.heap.memory.Ordering;
import org.jspecify.annotations.Nullable;

/** A step of a thread's code. Registers are numbered from 0, and jumps only go forwards. */
public sealed interface Instruction {
  int NO_REGISTER = -1;

  /** A register, or else a constant. */
  record Operand(int register, int constant) {
    public static final Operand ZERO = of(0);

    public static Operand of(int constant) {
      return new Operand(NO_REGISTER, constant);
    }

    public static Operand in(int register) {
      return new Operand(register, 0);
    }
  }

  /** An ordering, and the name by which {@code minimize} may change it; null for a plain access. */
  record Order(Ordering ordering, @Nullable String site) {
    public static final Order PLAIN = new Order(Ordering.NOT_ATOMIC, null);
  }

  record Compute(int register, Operator operator, Operand left, Operand right)
      implements Instruction {
    public static Compute copy(int register, Operand from) {
      return new Compute(register, Operator.OR, from, Operand.ZERO);
    }
  }

  record JumpIfZero(Operand tested, int target) implements Instruction {}

  /**
   * An access or a fence.
   *
   * @param offset is added to the address, and must come to 0: it only makes a dependency
   * @param found the register for the value read, if any
   * @param swapped the register that says whether a compare-and-swap succeeded, if any
   */
  record Perform(
      Action.Kind kind,
      int location,
      Operand offset,
      Operand expected,
      Operand value,
      int found,
      int swapped,
      Order order,
      Order failure,
      Action.@Nullable Origin origin)
      implements Instruction {

    /** Anything but a compare-and-swap. */
    public static Perform of(
        Action.Kind kind,
        int location,
        Operand offset,
        Operand value,
        int found,
        Order order,
        Action.@Nullable Origin origin) {
      return new Perform(
          kind, location, offset, Operand.ZERO, value, found, NO_REGISTER, order, order, origin);
    }

    public static Perform fence(Order order, Action.@Nullable Origin origin) {
      return of(Action.Kind.FENCE, -1, Operand.ZERO, Operand.ZERO, NO_REGISTER, order, origin);
    }
  }
}
