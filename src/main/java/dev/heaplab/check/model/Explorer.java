package dev.heaplab.check.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Visits each consistent execution graph of a program.
 *
 * <p>A graph could be built in many orders. Only one is followed: the next event always comes from
 * the first thread that can move. A store tries each place in coherence order. A load tries each
 * store that is there, and then tries waiting: its thread cannot move until a newer store appears.
 *
 * <p>Waiting is only tried where another thread has been seen to write that location later on. If a
 * pass sees a write that it did not know of, it may have skipped a wait, and starts again. A pass
 * that learns nothing is complete: the first unknown write of a missed execution depends on known
 * writes alone, so the pass would have reached it.
 */
public final class Explorer {
  /** The most events in one thread of one execution. */
  public static final int MAX_THREAD_EVENTS = Clock.MAX_EVENTS;

  private static final int NOT_WAITING = -1;

  /** How a search went. {@code cutBy} names the bound that left it incomplete, if one did. */
  public record Coverage(long executions, @Nullable String cutBy) {}

  private final MemoryModel model;
  private final Program program;
  private final Budget budget;
  private final Graph graph;
  private final List<Continuation> threads;

  /** For a waiting thread, the id of the first event that its load may read. */
  private final int[] waitingSince;

  private long executions;
  private boolean learned;
  private boolean exhausted;
  private @Nullable String cutBy;

  private Explorer(MemoryModel model, Program program, Budget budget) {
    this.model = model;
    this.program = program;
    this.budget = budget;
    threads = new ArrayList<>(program.threads());
    graph = new Graph(threads.size(), program::initialValue);
    waitingSince = threads.stream().mapToInt(_ -> NOT_WAITING).toArray();
  }

  public static Coverage explore(MemoryModel model, Program program, Budget budget) {
    Explorer explorer = new Explorer(model, program, budget);
    do {
      explorer.learned = false;
      explorer.executions = 0;
      explorer.extend();
    } while (explorer.learned && !explorer.exhausted);
    return new Coverage(explorer.executions, explorer.cutBy);
  }

  private void extend() {
    boolean ended = true;
    for (int thread = 0; thread < threads.size(); thread++) {
      Action action = threads.get(thread).action();
      if (action != null) {
        ended = false;
        learn(thread, action);
      }
    }
    if (ended) {
      executions++;
      program.completed(graph, threads);
    } else if (program.worthExtending(graph, threads)) {
      moveFrom(0);
    }
  }

  private void learn(int thread, Action action) {
    if (action.mayWrite()) {
      int[] lastWrite = graph.location(action.address()).lastWrite;
      if (lastWrite[thread] < graph.length(thread)) {
        lastWrite[thread] = graph.length(thread);
        learned = true;
      }
    }
  }

  /** Moves this thread in each way it can, and then lets it wait while a later thread moves. */
  private void moveFrom(int thread) {
    if (thread == threads.size()) {
      return;
    }
    Action action = threads.get(thread).action();
    if (action == null) {
      moveFrom(thread + 1);
      return;
    }
    if (action.kind() == Action.Kind.FENCE) {
      take(graph.propose(thread, action, null, 0), true);
      return;
    }
    Location location = graph.location(action.address());
    int since = waitingSince[thread];
    waitingSince[thread] = NOT_WAITING;
    int newest = location.stores.size();
    int oldest = graph.oldestVisible(thread, action, location, model);
    for (int position = newest; position >= oldest; position--) {
      int sourceId = position == 0 ? NOT_WAITING : location.stores.get(position - 1).id;
      if (sourceId >= since) {
        Event event = graph.propose(thread, action, location, position);
        if (!event.writes || location.admitsStoreAfter(position)) {
          take(event, position == newest);
        }
      }
    }
    if (action.reads() && anotherMayWrite(thread, location)) {
      waitingSince[thread] = graph.size();
      moveFrom(thread + 1);
    }
    waitingSince[thread] = since;
  }

  private boolean anotherMayWrite(int reader, Location location) {
    for (int thread = 0; thread < threads.size(); thread++) {
      if (thread != reader
          && graph.length(thread) <= location.lastWrite[thread]
          && threads.get(thread).action() != null) {
        return true;
      }
    }
    return false;
  }

  /** An event that is last in coherence order has no edge leaving it, so it closes no cycle. */
  private void take(Event event, boolean lastInCoherence) {
    if (learned || exhausted || !withinBounds(event)) {
      return;
    }
    graph.add(event);
    if (lastInCoherence || graph.hasOneLocation() || model.allows(graph, event)) {
      Event rival = model == MemoryModel.RC11 ? graph.racingWith(event) : null;
      if (rival != null) {
        program.raced(graph, rival, event);
      }
      Continuation before = threads.get(event.thread);
      threads.set(event.thread, before.after(event.valueRead));
      extend();
      threads.set(event.thread, before);
    }
    graph.removeLast();
  }

  private boolean withinBounds(Event event) {
    if (!budget.spend()) {
      exhausted = true;
      cutBy = String.format(Locale.ROOT, "the search stopped after %,d steps", budget.steps());
      return false;
    }
    if (event.index == MAX_THREAD_EVENTS) {
      cutBy = "a thread was stopped after " + MAX_THREAD_EVENTS + " operations";
      return false;
    }
    return true;
  }
}
