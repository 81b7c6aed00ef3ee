package dev.heaplab.check.litmus;

import dev.heaplab.check.Litmus;
import dev.heaplab.check.Violation;
import dev.heaplab.check.model.Action;
import dev.heaplab.check.model.Continuation;
import dev.heaplab.check.model.Event;
import dev.heaplab.check.model.Graph;
import dev.heaplab.check.model.Interleaving;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.check.model.Program;
import dev.heaplab.memory.Ordering;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects a litmus program's final states, and its first race or forbidden state. */
final class OutcomeSearch implements Program {
  /** Below this many stores, finishing an execution is cheaper than asking whether to. */
  private static final int FEW_STORES = 3;

  private final LitmusProgram program;
  private final List<String> names;
  private final boolean mayRace;
  private final Set<State> outcomes = new HashSet<>();
  private boolean overflowed;
  private @Nullable Violation violation;

  OutcomeSearch(LitmusProgram program, MemoryModel model) {
    this.program = program;
    names = program.names();
    mayRace =
        model == MemoryModel.RC11
            && program.accessOrderings().anyMatch(Ordering.NOT_ATOMIC::equals);
  }

  /** The states in ascending order. */
  List<Map<String, Integer>> outcomes() {
    return outcomes.stream()
        .map(state -> state.values)
        .sorted(Arrays::compare)
        .map(this::named)
        .toList();
  }

  boolean overflowed() {
    return overflowed;
  }

  @Nullable Violation violation() {
    return violation;
  }

  @Override
  public List<Continuation> threads() {
    return program.threads().stream().<Continuation>map(OutcomeSearch::chain).toList();
  }

  private static Rest chain(List<Action> actions) {
    Rest rest = new Rest(null, null, 0, 0);
    for (Action action : actions.reversed()) {
      if (action.kind() != Action.Kind.FENCE || action.mode().ordering() != Ordering.NOT_ATOMIC) {
        int loads = rest.loads() + (action.reads() ? 1 : 0);
        rest = new Rest(action, rest, loads, rest.stores() + (action.mayWrite() ? 1 : 0));
      }
    }
    return rest;
  }

  @Override
  public int initialValue(long address) {
    return 0;
  }

  @Override
  public void completed(Graph graph, List<Continuation> ended) {
    State state = new State(values(graph));
    if (outcomes.contains(state)) {
      return;
    }
    if (outcomes.size() == Litmus.MAX_OUTCOMES) {
      overflowed = true;
    } else {
      outcomes.add(state);
    }
    Map<String, Integer> forbidden = program.forbidden();
    if (violation == null
        && !forbidden.isEmpty()
        && named(state.values).entrySet().containsAll(forbidden.entrySet())) {
      String message =
          forbidden.entrySet().stream()
              .map(entry -> entry.getKey() + " = " + entry.getValue())
              .collect(Collectors.joining(", ", "The program can end with ", "."));
      report("forbidden_outcome", message, Interleaving.of(graph, program));
    }
  }

  @Override
  public void raced(Graph graph, Event first, Event second) {
    if (violation == null) {
      Interleaving interleaving = Interleaving.of(graph, program);
      report("data_race", interleaving.describeRace(first, second), interleaving);
    }
  }

  private void report(String kind, String message, Interleaving interleaving) {
    List<String> threads =
        IntStream.range(0, program.threads().size()).mapToObj(program::thread).toList();
    violation = new Violation("litmus", kind, message, threads, interleaving.steps());
  }

  /**
   * Sixteen stores to one location have 63 million coherence orders and four outcomes. So once only
   * stores are left, they are skipped if every state that they could leave is known.
   */
  @Override
  public boolean worthExtending(Graph graph, List<Continuation> rest) {
    if (overflowed) {
      return false;
    }
    int stores = 0;
    for (Continuation thread : rest) {
      if (((Rest) thread).loads() > 0) {
        return true;
      }
      stores += ((Rest) thread).stores();
    }
    return stores < FEW_STORES
        || (mayRace && violation == null)
        || mayBeNew(values(graph), rest, 0);
  }

  /** Tries each choice of last store for the locations from {@code address} on. */
  private boolean mayBeNew(int[] values, List<Continuation> rest, int address) {
    if (address == program.locations().size()) {
      return !outcomes.contains(new State(values));
    }
    int slot = program.registers().size() + address;
    int current = values[slot];
    boolean found = mayBeNew(values, rest, address + 1);
    for (int thread = 0; thread < rest.size() && !found; thread++) {
      Action last = ((Rest) rest.get(thread)).lastAccessTo(address);
      if (last != null) {
        values[slot] = last.value();
        found = mayBeNew(values, rest, address + 1);
      }
    }
    values[slot] = current;
    return found;
  }

  private int[] values(Graph graph) {
    int[] values = new int[names.size()];
    int next = 0;
    for (int thread = 0; thread < program.threads().size(); thread++) {
      for (Event event : graph.thread(thread)) {
        if (event.action().reads()) {
          values[next++] = event.valueRead();
        }
      }
    }
    for (int address = 0; address < program.locations().size(); address++) {
      values[next++] = graph.finalValue(address);
    }
    return values;
  }

  private Map<String, Integer> named(int[] values) {
    Map<String, Integer> state = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      state.put(names.get(i), values[i]);
    }
    return state;
  }

  /** The actions that a thread has left, and how many of them read and may write. */
  private record Rest(@Nullable Action action, @Nullable Rest next, int loads, int stores)
      implements Continuation {
    @Override
    public Continuation after(int value) {
      return next == null ? this : next;
    }

    @Nullable Action lastAccessTo(long address) {
      Action later = next == null ? null : next.lastAccessTo(address);
      return later == null && action != null && action.address() == address ? action : later;
    }
  }

  /** Values in the order of {@link LitmusProgram#names}. */
  private static final class State {
    private final int[] values;

    State(int[] values) {
      this.values = values;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof State that && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(values);
    }
  }
}
