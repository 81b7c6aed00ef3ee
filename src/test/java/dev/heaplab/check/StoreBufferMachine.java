package dev.heaplab.check;

import dev.heaplab.check.Litmus.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An oracle for sc and tso that knows nothing of graphs: it runs a machine in every order. */
final class StoreBufferMachine {
  private record Core(int counter, List<Operation> buffer) {}

  private record State(List<Core> cores, Map<String, Integer> values) {
    State with(int thread, int counter, List<Operation> buffer, Map<String, Integer> changes) {
      State next = new State(new ArrayList<>(cores), new HashMap<>(values));
      next.cores.set(thread, new Core(counter, buffer));
      next.values.putAll(changes);
      return next;
    }
  }

  private final List<List<Operation>> threads;
  private final boolean buffered;
  private final Set<State> visited = new HashSet<>();
  private final Set<Map<String, Integer>> outcomes = new HashSet<>();

  private StoreBufferMachine(List<List<Operation>> threads, boolean buffered) {
    this.threads = threads;
    this.buffered = buffered;
  }

  static Set<Map<String, Integer>> outcomes(List<List<Operation>> threads, boolean buffered) {
    Map<String, Integer> zeros = new HashMap<>();
    threads.stream()
        .flatMap(List::stream)
        .filter(operation -> operation.location() != null)
        .forEach(operation -> zeros.put(operation.location(), 0));
    StoreBufferMachine machine = new StoreBufferMachine(threads, buffered);
    machine.visit(new State(threads.stream().map(_ -> new Core(0, List.of())).toList(), zeros));
    return machine.outcomes;
  }

  private void visit(State state) {
    if (!visited.add(state)) {
      return;
    }
    boolean halted = true;
    for (int thread = 0; thread < threads.size(); thread++) {
      Core core = state.cores.get(thread);
      if (!core.buffer.isEmpty()) {
        halted = false;
        List<Operation> rest = core.buffer.subList(1, core.buffer.size());
        visit(state.with(thread, core.counter, rest, written(core.buffer.getFirst())));
      }
      if (core.counter < threads.get(thread).size()) {
        halted = false;
        execute(state, thread, core, threads.get(thread).get(core.counter));
      }
    }
    if (halted) {
      outcomes.add(state.values);
    }
  }

  private void execute(State state, int thread, Core core, Operation operation) {
    boolean sequential = operation.ordering().equals("seq_cst");
    boolean drains =
        switch (operation.op()) {
          case "cas" -> true;
          case "load" -> false;
          default -> sequential;
        };
    if (drains && !core.buffer.isEmpty()) {
      return;
    }
    List<Operation> buffer = new ArrayList<>(core.buffer);
    Map<String, Integer> changes = new HashMap<>();
    if (operation.register() != null) {
      int found = state.values.get(operation.location());
      for (Operation waiting : buffer) {
        found = written(waiting).getOrDefault(operation.location(), found);
      }
      changes.put(operation.register(), found);
      if (operation.expected() != null && operation.expected() == found) {
        changes.putAll(written(operation));
      }
    } else if (operation.value() != null && buffered && !sequential) {
      buffer.add(operation);
    } else if (operation.value() != null) {
      changes.putAll(written(operation));
    }
    visit(state.with(thread, core.counter + 1, buffer, changes));
  }

  private static Map<String, Integer> written(Operation store) {
    return Map.of(store.location(), store.value().intValue());
  }
}
