package dev.heaplab.check.litmus;

import dev.heaplab.check.litmus.Instruction.Compute;
import dev.heaplab.check.litmus.Instruction.JumpIfZero;
import dev.heaplab.check.litmus.Instruction.Operand;
import dev.heaplab.check.litmus.Instruction.Order;
import dev.heaplab.check.litmus.Instruction.Perform;
import dev.heaplab.check.model.Action;
import dev.heaplab.check.model.Action.Kind;
import dev.heaplab.check.model.Action.Mode;
import dev.heaplab.check.model.AnalysedContinuation;
import dev.heaplab.check.model.Dependencies;
import dev.heaplab.heap.memory.Ordering;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A litmus thread, stopped at its next action. Each register carries the loads that it was computed
 * from, so dependencies are syntactic, as they are in unoptimised code.
 */
final class Interpreter implements AnalysedContinuation {
  /** What all the states of one thread share. The arrays are indexed as the code is. */
  private static final class Script {
    final List<Instruction> code;
    final Mode[] modes;
    final Mode[] failures;

    /** The locations that any instruction from here on may write. */
    final long[] writesFrom;

    final int lastLoad;
    final boolean failsSpuriously;

    Script(List<Instruction> code, Map<String, Ordering> changed, boolean failsSpuriously) {
      this.code = code;
      this.failsSpuriously = failsSpuriously;
      modes = new Mode[code.size()];
      failures = new Mode[code.size()];
      writesFrom = new long[code.size() + 1];
      int last = -1;
      for (int i = code.size() - 1; i >= 0; i--) {
        writesFrom[i] = writesFrom[i + 1];
        if (code.get(i) instanceof Perform operation) {
          modes[i] = mode(operation, operation.order(), changed);
          failures[i] = mode(operation, operation.failure(), changed);
          writesFrom[i] |= operation.kind().mayWrite() ? 1L << operation.location() : 0;
          last = operation.kind().reads() ? Math.max(last, i) : last;
        }
      }
      lastLoad = last;
    }

    private static Mode mode(Perform operation, Order order, Map<String, Ordering> changed) {
      Ordering ordering = order.site() == null ? null : changed.get(order.site());
      return new Mode(ordering == null ? order.ordering() : ordering, null, operation.origin());
    }
  }

  private final Script script;

  // Shared with the state before until this one changes a register. Nothing changes once it rests.
  private int[] values;
  private long[] sources;
  private boolean shared = true;

  private int next;
  private int loads;
  private long control;
  private @Nullable Action action;

  private Interpreter(Script script, int[] values, long[] sources) {
    this.script = script;
    this.values = values;
    this.sources = sources;
  }

  /** A thread at its start, with the orderings of some sites changed. */
  static Interpreter start(
      LitmusProgram.ThreadCode thread, Map<String, Ordering> changed, boolean failsSpuriously) {
    Script script = new Script(thread.code(), changed, failsSpuriously);
    return new Interpreter(script, new int[thread.registers()], new long[thread.registers()]).run();
  }

  @Override
  public @Nullable Action action() {
    return action;
  }

  @Override
  public Interpreter after(int value) {
    return resume(value, value == Objects.requireNonNull(action).expected());
  }

  @Override
  public Interpreter afterSpuriousFailure(int value) {
    return resume(value, false);
  }

  @Override
  public Dependencies dependencies() {
    Perform operation = (Perform) script.code.get(next);
    return new Dependencies(
        sourcesOf(operation.offset()), sourcesOf(operation.value()), 0, control);
  }

  @Override
  public boolean mayWrite(long address) {
    return (script.writesFrom[next] >>> address & 1) != 0;
  }

  @Override
  public boolean mayWriteAnywhere() {
    return script.writesFrom[next] != 0;
  }

  boolean mayRead() {
    return next <= script.lastLoad;
  }

  int register(int register) {
    return values[register];
  }

  /** Refuses a thread that stopped short because an address was outside its location. */
  void requireValidAddresses() {
    if (action == null && next < script.code.size()) {
      Perform operation = (Perform) script.code.get(next);
      Action.Origin origin = Objects.requireNonNull(operation.origin());
      throw new SourceException(
          origin.line(),
          origin.column(),
          "an offset of %d is added to this address, but arrays are not supported: it must always be 0"
              .formatted(valueOf(operation.offset())));
    }
  }

  private Interpreter resume(int found, boolean swapped) {
    Perform operation = (Perform) script.code.get(next);
    Interpreter after = new Interpreter(script, values, sources);
    after.next = next + 1;
    after.control = control;
    after.loads = loads + (operation.kind().reads() ? 1 : 0);
    after.set(operation.found(), found, 1L << loads);
    after.set(operation.swapped(), swapped ? 1 : 0, 1L << loads);
    return after.run();
  }

  private Interpreter run() {
    while (next < script.code.size()) {
      switch (script.code.get(next)) {
        case Compute(int register, Operator operator, Operand left, Operand right) ->
            set(
                register,
                operator.apply(valueOf(left), valueOf(right)),
                sourcesOf(left) | sourcesOf(right));
        case JumpIfZero(Operand tested, int target) -> {
          control |= sourcesOf(tested);
          next = valueOf(tested) == 0 ? target - 1 : next;
        }
        case Perform operation -> {
          if (operation.kind() != Kind.FENCE
              || script.modes[next].ordering() != Ordering.NOT_ATOMIC) {
            stopAt(operation);
            return this;
          }
        }
      }
      next++;
    }
    return this;
  }

  private void stopAt(Perform operation) {
    if (valueOf(operation.offset()) == 0) {
      // The comparison decides whether there is a store, as a branch would.
      control |= sourcesOf(operation.expected());
      boolean strong = operation.kind() == Kind.WEAK_CAS && !script.failsSpuriously;
      action =
          new Action(
              strong ? Kind.CAS : operation.kind(),
              operation.location(),
              valueOf(operation.expected()),
              valueOf(operation.value()),
              script.modes[next],
              script.failures[next]);
    }
  }

  private void set(int register, int value, long from) {
    if (register == Instruction.NO_REGISTER) {
      return;
    }
    if (shared) {
      values = values.clone();
      sources = sources.clone();
      shared = false;
    }
    values[register] = value;
    sources[register] = from;
  }

  private int valueOf(Operand operand) {
    int register = operand.register();
    return register == Instruction.NO_REGISTER ? operand.constant() : values[register];
  }

  private long sourcesOf(Operand operand) {
    return operand.register() == Instruction.NO_REGISTER ? 0 : sources[operand.register()];
  }
}
