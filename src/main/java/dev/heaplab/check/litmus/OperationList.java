package dev.heaplab.check.litmus;

import dev.heaplab.check.Litmus;
import dev.heaplab.check.Litmus.Operation;
import dev.heaplab.check.litmus.Instruction.Operand;
import dev.heaplab.check.litmus.Instruction.Order;
import dev.heaplab.check.litmus.Instruction.Perform;
import dev.heaplab.check.litmus.LitmusProgram.Condition;
import dev.heaplab.check.litmus.LitmusProgram.Observed;
import dev.heaplab.check.litmus.LitmusProgram.ThreadCode;
import dev.heaplab.check.model.Action;
import dev.heaplab.heap.memory.Ordering;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A valid program in the form that lists each thread's operations.
 *
 * @param registers one for each action that reads, thread by thread
 * @param locations their names, by address
 * @param forbidden empty if no outcome is
 */
record OperationList(
    List<List<Action>> threads,
    List<String> registers,
    List<String> locations,
    Map<String, Integer> forbidden) {

  /** A final state has every register, and then every location. */
  LitmusProgram compile() {
    List<ThreadCode> compiled = new ArrayList<>();
    List<Observed> observed = new ArrayList<>();
    for (List<Action> actions : threads) {
      int thread = compiled.size();
      List<Instruction> code = new ArrayList<>();
      for (Action action : actions) {
        if (action.reads()) {
          observed.add(new Observed(registers.get(observed.size()), thread, code.size()));
        }
        code.add(instruction(action, site(thread, code.size()), code.size()));
      }
      compiled.add(new ThreadCode("thread " + thread, code, code.size()));
    }
    locations.forEach(
        name -> observed.add(new Observed(name, Observed.MEMORY, locations.indexOf(name))));
    List<Proposition> parts = new ArrayList<>();
    forbidden.forEach((name, value) -> parts.add(new Proposition.Equals(name, value)));
    return new LitmusProgram(
        compiled,
        locations.stream().map(name -> new LitmusProgram.Location(name, 0)).toList(),
        observed,
        parts.isEmpty()
            ? null
            : new Condition(new Proposition.All(parts), false, List.copyOf(forbidden.keySet())),
        this::toRequest);
  }

  private static Perform instruction(Action action, String site, int register) {
    Ordering ordering = action.mode().ordering();
    boolean plain = ordering == Ordering.NOT_ATOMIC && action.kind() != Action.Kind.FENCE;
    Order order = plain ? Order.PLAIN : new Order(ordering, site);
    return new Perform(
        action.kind(),
        (int) action.address(),
        Operand.ZERO,
        Operand.of(action.expected()),
        Operand.of(action.value()),
        action.reads() ? register : Instruction.NO_REGISTER,
        Instruction.NO_REGISTER,
        order,
        action.kind().compares() ? new Order(action.failure().ordering(), failure(site)) : order,
        null);
  }

  private static String site(int thread, int index) {
    return "threads[" + thread + "][" + index + "]";
  }

  private static String failure(String site) {
    return site + ".failure";
  }

  /** The program as a request, with orderings by name and failure orderings filled in. */
  private Litmus toRequest(Map<String, Ordering> changed) {
    Iterator<String> unused = registers.iterator();
    List<@Nullable List<@Nullable Operation>> written = new ArrayList<>();
    for (List<Action> thread : threads) {
      List<@Nullable Operation> operations = new ArrayList<>();
      for (Action action : thread) {
        operations.add(operation(action, unused, site(written.size(), operations.size()), changed));
      }
      written.add(operations);
    }
    Map<String, @Nullable Long> values = new LinkedHashMap<>();
    forbidden.forEach((name, value) -> values.put(name, (long) value));
    return Litmus.ofThreads(written, values.isEmpty() ? null : values);
  }

  private Operation operation(
      Action action, Iterator<String> unusedRegisters, String site, Map<String, Ordering> changed) {
    boolean cas = action.kind() == Action.Kind.CAS;
    return new Operation(
        action.kind().apiName(),
        action.kind() == Action.Kind.FENCE ? null : locations.get((int) action.address()),
        action.reads() ? unusedRegisters.next() : null,
        cas ? Long.valueOf(action.expected()) : null,
        action.mayWrite() ? Long.valueOf(action.value()) : null,
        action.kind().access().nameOf(changed.getOrDefault(site, action.mode().ordering())),
        cas ? changed.getOrDefault(failure(site), action.failure().ordering()).apiName() : null);
  }
}
