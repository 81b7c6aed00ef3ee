package dev.heaplab.check.litmus;

import static java.util.Objects.requireNonNull;

import dev.heaplab.check.litmus.Instruction.Compute;
import dev.heaplab.check.litmus.Instruction.JumpIfZero;
import dev.heaplab.check.litmus.Instruction.Operand;
import dev.heaplab.check.litmus.Instruction.Perform;
import dev.heaplab.check.litmus.LitmusProgram.Observed;
import dev.heaplab.check.litmus.LitmusProgram.ThreadCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that each name could end with if any load could see any store, and any branch go
 * either way. No ordering or model allows more, so a state that is not among them is asked about in
 * vain.
 */
final class PossibleValues {
  /** A few values, or null for too many to list. */
  private record Some(@Nullable Set<Integer> values) {
    static final int MOST = 32;
    static final Some ANY = new Some(null);

    static Some of(Integer... values) {
      return new Some(Set.of(values));
    }

    Some or(Some other) {
      if (values == null || other.values == null) {
        return ANY;
      }
      Set<Integer> both = new HashSet<>(values);
      both.addAll(other.values);
      return both.size() > MOST ? ANY : new Some(both);
    }

    Some combine(Some other, IntBinaryOperator operator) {
      if (values == null || other.values == null) {
        return ANY;
      }
      Set<Integer> results = new HashSet<>();
      for (int left : values) {
        other.values.forEach(right -> results.add(operator.applyAsInt(left, right)));
      }
      return results.size() > MOST ? ANY : new Some(results);
    }
  }

  private final List<Some> memory = new ArrayList<>();
  private final Map<String, Some> byName = new HashMap<>();

  PossibleValues(LitmusProgram program) {
    program.locations().forEach(location -> memory.add(Some.of(location.initialValue())));
    // A value is passed on by one more store in each round, and no store runs twice.
    long rounds = 1 + program.operations().filter(each -> each.kind().mayWrite()).count();
    List<Some[]> registers;
    List<Some> before;
    do {
      before = List.copyOf(memory);
      registers = program.threads().stream().map(this::run).toList();
    } while (--rounds > 0 && !before.equals(memory));
    for (Observed name : program.observed()) {
      byName.put(
          name.name(),
          name.thread() == Observed.MEMORY
              ? memory.get(name.index())
              : registers.get(name.thread())[name.index()]);
    }
  }

  /** Gives the registers at the thread's end. Jumps only go forwards, so one pass is enough. */
  private Some[] run(ThreadCode thread) {
    Some[] registers = new Some[thread.registers()];
    Arrays.fill(registers, Some.of(0));
    Map<Integer, List<Some[]>> jumpsTo = new HashMap<>();
    for (int at = 0; at <= thread.code().size(); at++) {
      for (Some[] jumped : jumpsTo.getOrDefault(at, List.of())) {
        Arrays.setAll(registers, i -> registers[i].or(jumped[i]));
      }
      switch (at < thread.code().size() ? thread.code().get(at) : null) {
        case Compute(int register, Operator operator, Operand left, Operand right) ->
            registers[register] =
                of(left, registers).combine(of(right, registers), operator::apply);
        case JumpIfZero(Operand tested, int target) -> {
          jumpsTo.computeIfAbsent(target, _ -> new ArrayList<>()).add(registers.clone());
          if (tested.equals(Operand.ZERO)) {
            // Only another jump reaches what follows.
            Arrays.fill(registers, Some.of());
          }
        }
        case Perform operation -> perform(operation, registers);
        case null -> {}
      }
    }
    return registers;
  }

  private void perform(Perform operation, Some[] registers) {
    if (operation.location() < 0) {
      return;
    }
    Some found = memory.get(operation.location());
    if (operation.kind().mayWrite()) {
      Some value = of(operation.value(), registers);
      Some stored =
          operation.kind().isFetchOp() ? found.combine(value, operation.kind()::stored) : value;
      memory.set(operation.location(), found.or(stored));
    }
    if (operation.found() != Instruction.NO_REGISTER) {
      registers[operation.found()] = found;
    }
    if (operation.swapped() != Instruction.NO_REGISTER) {
      registers[operation.swapped()] = Some.of(0, 1);
    }
  }

  private static Some of(Operand operand, Some[] registers) {
    return operand.register() == Instruction.NO_REGISTER
        ? Some.of(operand.constant())
        : registers[operand.register()];
  }

  /** False only if it certainly cannot. */
  boolean canBe(boolean truth, Proposition proposition) {
    return switch (proposition) {
      case Proposition.Equals(String name, int value) -> {
        Set<Integer> values = requireNonNull(byName.get(name)).values();
        yield values == null || values.stream().anyMatch(each -> (each == value) == truth);
      }
      case Proposition.Not(Proposition negated) -> canBe(!truth, negated);
      case Proposition.All(List<Proposition> parts) -> canBe(truth, parts, truth);
      case Proposition.Any(List<Proposition> parts) -> canBe(truth, parts, !truth);
    };
  }

  private boolean canBe(boolean truth, List<Proposition> parts, boolean all) {
    return all
        ? parts.stream().allMatch(part -> canBe(truth, part))
        : parts.stream().anyMatch(part -> canBe(truth, part));
  }

  /** The comparisons in a proposition whose value nothing writes, as {@code name = value}. */
  Stream<String> unwritten(Proposition proposition) {
    return switch (proposition) {
      case Proposition.Equals(String name, int value) ->
          canBe(true, proposition) ? Stream.empty() : Stream.of(name + " = " + value);
      case Proposition.Not(Proposition negated) -> unwritten(negated);
      case Proposition.All(List<Proposition> parts) -> parts.stream().flatMap(this::unwritten);
      case Proposition.Any(List<Proposition> parts) -> parts.stream().flatMap(this::unwritten);
    };
  }
}
