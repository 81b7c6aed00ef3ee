package dev.heaplab.check.scenario;

import dev.heaplab.check.model.Action;
import dev.heaplab.check.model.Continuation;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.plan.scenario.Stage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An ordinary Java thread, as a continuation. A stack cannot be copied, so the thread is run again
 * from its start with the values that it has read so far. Each history is run only once.
 */
final class Replay implements Continuation {
  private final Stage.Actor actor;
  private final Orderings orderings;
  private final int[] history;
  private final Map<Integer, Replay> successors = new HashMap<>();
  private final Participant participant;
  private @Nullable Action action;
  private @Nullable IllegalStateException failure;

  Replay(Stage.Actor actor, Orderings orderings) {
    this(actor, orderings, new int[0]);
  }

  private Replay(Stage.Actor actor, Orderings orderings, int[] history) {
    this.actor = actor;
    this.orderings = orderings;
    this.history = history;
    ModelMemory memory = new ModelMemory(orderings, history);
    participant = actor.on(memory);
    try {
      actor.code().accept(participant);
    } catch (ModelMemory.Suspension _) {
      action = memory.pending();
    } catch (IllegalStateException e) {
      failure = e;
    }
  }

  @Override
  public @Nullable Action action() {
    return action;
  }

  @Override
  public Replay after(int value) {
    return successors.computeIfAbsent(value, this::extendedBy);
  }

  private Replay extendedBy(int value) {
    int[] longer = Arrays.copyOf(history, history.length + 1);
    longer[history.length] = value;
    return new Replay(actor, orderings, longer);
  }

  Stage.Actor actor() {
    return actor;
  }

  /** The thread's private state at this point. Many executions share it, so it is only read. */
  Participant participant() {
    return participant;
  }

  /** The engine's own complaint, if one ended the thread. */
  @Nullable IllegalStateException failure() {
    return failure;
  }
}
