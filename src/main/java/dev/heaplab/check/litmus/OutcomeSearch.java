package dev.heaplab.check.litmus;

import dev.heaplab.check.Violation;
import dev.heaplab.check.litmus.LitmusProgram.Condition;
import dev.heaplab.check.litmus.LitmusProgram.Observed;
import dev.heaplab.check.model.Action;
import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.Continuation;
import dev.heaplab.check.model.Event;
import dev.heaplab.check.model.Execution;
import dev.heaplab.check.model.Explorer;
import dev.heaplab.check.model.Interleaving;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.check.model.Program;
import dev.heaplab.heap.memory.Ordering;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects a litmus program's final states, its first race and its first forbidden state. */
final class OutcomeSearch implements Program {
  /** Below this many stores, finishing an execution is cheaper than asking whether to. */
  private static final int FEW_STORES = 3;

  /** What is wanted of a search, which ends when it has that. */
  enum Goal {
    EVERY_OUTCOME,
    ANY_VIOLATION,
    ANY_RACE
  }

  private final LitmusProgram program;
  private final MemoryModel model;
  private final Map<String, Ordering> changed;
  private final Goal goal;
  private final boolean mayRace;
  private final Outcomes outcomes;
  private boolean overflowed;
  private boolean satisfied;
  private boolean refuted;
  private @Nullable Violation race;
  private @Nullable Violation witness;

  OutcomeSearch(
      LitmusProgram program, MemoryModel model, Map<String, Ordering> changed, Goal goal) {
    this.program = program;
    this.model = model;
    this.changed = changed;
    this.goal = goal;
    mayRace = model == MemoryModel.RC11 && program.hasPlainAccess();
    outcomes = new Outcomes(program.observed().stream().map(Observed::name).toList());
  }

  Explorer.Coverage run(Budget budget) {
    Explorer.Coverage coverage = Explorer.explore(model, this, budget);
    return overflowed
        ? new Explorer.Coverage(
            coverage.executions(),
            String.format(Locale.ROOT, "the search stopped at %d outcomes", outcomes.size()))
        : coverage;
  }

  List<Map<String, Integer>> outcomes() {
    return outcomes.sorted();
  }

  boolean raced() {
    return race != null;
  }

  /** An execution that ends in a state that the condition rules out. */
  @Nullable Violation witness() {
    return witness;
  }

  /** A race comes first, because it leaves the whole program undefined. */
  @Nullable Violation violation() {
    return race == null ? witness : race;
  }

  /** How often the condition's state occurs. Null if a search that was cut short cannot tell. */
  @Nullable String observed(boolean complete) {
    if (satisfied && refuted) {
      return "sometimes";
    }
    if (!complete || program.condition() == null) {
      return null;
    }
    return satisfied ? "always" : "never";
  }

  @Override
  public List<Continuation> threads() {
    return program.threads().stream()
        .<Continuation>map(thread -> Interpreter.start(thread, changed, !model.isProcessor()))
        .toList();
  }

  @Override
  public int initialValue(long address) {
    return program.locations().get((int) address).initialValue();
  }

  @Override
  public boolean hasAnswer() {
    return switch (goal) {
      case EVERY_OUTCOME -> overflowed;
      case ANY_VIOLATION -> violation() != null;
      case ANY_RACE -> raced();
    };
  }

  @Override
  public void completed(Execution execution, List<Continuation> ended) {
    int[] values = values(execution, ended);
    if (!outcomes.contains(values)) {
      overflowed |= !outcomes.add(values) && goal == Goal.EVERY_OUTCOME;
      Condition condition = program.condition();
      if (condition != null) {
        judge(execution, condition, outcomes.named(values));
      }
    }
  }

  private void judge(Execution execution, Condition condition, Map<String, Integer> state) {
    boolean holds = condition.proposition().holds(name -> Objects.requireNonNull(state.get(name)));
    satisfied |= holds;
    refuted |= !holds;
    if (witness == null && holds != condition.required()) {
      String message =
          condition.names().isEmpty()
              ? "The program can end."
              : condition.names().stream()
                  .map(name -> name + " = " + state.get(name))
                  .collect(Collectors.joining(", ", "The program can end with ", "."));
      witness = violation("forbidden_outcome", message, Interleaving.of(execution, program));
    }
  }

  @Override
  public void raced(Execution execution, Event first, Event second) {
    if (race == null) {
      Interleaving interleaving = Interleaving.of(execution, program);
      race = violation("data_race", interleaving.describeRace(first, second), interleaving);
    }
  }

  private Violation violation(String kind, String message, Interleaving interleaving) {
    List<String> threads = program.threads().stream().map(LitmusProgram.ThreadCode::name).toList();
    return new Violation("litmus", kind, message, threads, interleaving.steps());
  }

  /**
   * Sixteen stores to one location have 63 million coherence orders and four outcomes. So once only
   * stores are left, they are skipped if every state that they could leave is known.
   */
  @Override
  public boolean worthExtending(Execution execution, List<Continuation> rest) {
    for (Continuation thread : rest) {
      if (((Interpreter) thread).mayRead()) {
        return true;
      }
    }
    if (mayRace && race == null) {
      return true;
    }
    List<Continuation> ended = new ArrayList<>();
    List<Map<Long, Integer>> lastStores = new ArrayList<>();
    int stores = 0;
    for (Continuation start : rest) {
      Map<Long, Integer> last = new HashMap<>();
      Continuation thread = start;
      for (Action action = thread.action(); action != null; action = thread.action()) {
        if (action.mayWrite()) {
          last.put(action.address(), action.value());
          stores++;
        }
        thread = thread.after(0);
      }
      ended.add(thread);
      lastStores.add(last);
    }
    return stores < FEW_STORES || mayBeNew(values(execution, ended), lastStores, 0);
  }

  /** Tries each choice of last store for the observed locations from {@code slot} on. */
  private boolean mayBeNew(int[] values, List<Map<Long, Integer>> lastStores, int slot) {
    if (slot == values.length) {
      return !outcomes.contains(values);
    }
    boolean found = mayBeNew(values, lastStores, slot + 1);
    Observed observed = program.observed().get(slot);
    if (observed.thread() == Observed.MEMORY) {
      int current = values[slot];
      List<Integer> tried = new ArrayList<>(List.of(current));
      for (int thread = 0; thread < lastStores.size() && !found; thread++) {
        Integer last = lastStores.get(thread).get((long) observed.index());
        if (last != null && !tried.contains(last)) {
          tried.add(last);
          values[slot] = last;
          found = mayBeNew(values, lastStores, slot + 1);
        }
      }
      values[slot] = current;
    }
    return found;
  }

  private int[] values(Execution execution, List<Continuation> ended) {
    ended.forEach(thread -> ((Interpreter) thread).requireValidAddresses());
    int[] values = new int[program.observed().size()];
    for (int slot = 0; slot < values.length; slot++) {
      Observed observed = program.observed().get(slot);
      values[slot] =
          observed.thread() == Observed.MEMORY
              ? execution.finalValue(observed.index())
              : ((Interpreter) ended.get(observed.thread())).register(observed.index());
    }
    return values;
  }
}
