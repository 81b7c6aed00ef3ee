package dev.heaplab.check.scenario;

import dev.heaplab.check.Step;
import dev.heaplab.check.Violation;
import dev.heaplab.check.model.Continuation;
import dev.heaplab.check.model.Event;
import dev.heaplab.check.model.Execution;
import dev.heaplab.check.model.Interleaving;
import dev.heaplab.check.model.Program;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.plan.scenario.Fault;
import dev.heaplab.plan.scenario.PlainMemory;
import dev.heaplab.plan.scenario.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks through a staged race for the violation that is easiest to read. */
final class ViolationSearch implements Program {
  /** A broken invariant is a symptom, so it is shown only if no execution shows the harm itself. */
  private static final int SYMPTOM_COST = 1000;

  /** A load that misses a store is as hard to follow as this many other steps. */
  private static final int MISS_COST = 3;

  private final String scenario;
  private final Stage stage;
  private final Orderings orderings;
  private @Nullable Violation best;
  private int bestCost = Integer.MAX_VALUE;

  ViolationSearch(String scenario, Stage stage, Orderings orderings) {
    this.scenario = scenario;
    this.stage = stage;
    this.orderings = orderings;
  }

  @Nullable Violation violation() {
    return best;
  }

  @Override
  public List<Continuation> threads() {
    return stage.actors().stream()
        .<Continuation>map(actor -> new Replay(actor, orderings))
        .toList();
  }

  @Override
  public int initialValue(long address) {
    return stage.memory().get(address);
  }

  @Override
  public void completed(Execution execution, List<Continuation> ended) {
    if (!threadFailed(execution, ended)) {
      List<Participant> threads =
          ended.stream().map(thread -> ((Replay) thread).participant()).toList();
      Fault fault = stage.judge(new PlainMemory(execution::finalValue), threads);
      if (fault != null) {
        consider(execution, fault);
      }
    }
  }

  @Override
  public void raced(Execution execution, Event first, Event second) {
    if (execution.size() < bestCost) {
      String message =
          Interleaving.of(execution, new StageVocabulary(stage.terms()))
              .describeRace(first, second);
      consider(execution, new Fault("data_race", message));
    }
  }

  @Override
  public boolean worthExtending(Execution execution, List<Continuation> rest) {
    return !threadFailed(execution, rest);
  }

  private boolean threadFailed(Execution execution, List<Continuation> threads) {
    for (Continuation each : threads) {
      Replay thread = (Replay) each;
      IllegalStateException failure = thread.failure();
      if (failure != null) {
        consider(execution, Fault.of(failure, thread.actor().name(), stage.terms()));
        return true;
      }
    }
    return false;
  }

  private void consider(Execution execution, Fault fault) {
    int cost = execution.size() + (fault.kind().equals(Fault.BROKEN_INVARIANT) ? SYMPTOM_COST : 0);
    if (cost >= bestCost) {
      return;
    }
    List<Step> steps = Interleaving.of(execution, new StageVocabulary(stage.terms())).steps();
    cost += MISS_COST * (int) steps.stream().filter(step -> step.missed() != null).count();
    if (cost < bestCost) {
      bestCost = cost;
      List<String> threads = stage.actors().stream().map(Stage.Actor::name).toList();
      best = new Violation(scenario, fault.kind(), fault.message(), threads, steps);
    }
  }
}
