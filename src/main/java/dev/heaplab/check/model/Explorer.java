package dev.heaplab.check.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Visits each consistent execution graph of a program.
 *
 * <p>A graph could be built in many orders. Only one is followed: the next event always comes from
 * the first thread that can move. A store tries each place in coherence order. A load tries each
 * store that is there, and then tries waiting: its thread cannot move until a newer store appears.
 *
 * <p>Waiting is only tried where another thread may write that location later on. An {@link
 * AnalysedContinuation} says so itself; of any other thread it is learnt by watching. If a pass
 * sees a write that it did not know of, it may have skipped a wait, and starts again. A pass that
 * learns nothing is complete: the first unknown write of a missed execution depends on known writes
 * alone, so the pass would have reached it.
 */
public final class Explorer {
  /** The most events in one thread of one execution. */
  public static final int MAX_THREAD_EVENTS = Clock.MAX_EVENTS;

  private static final int NOT_WAITING = -1;

  /** How a search went. {@code cutBy} names the bound that left it incomplete, if one did. */
  public record Coverage(long executions, @Nullable String cutBy) {}

  private final MemoryModel model;

  /** Whether a graph is consistent, given that it was before its newest event. */
  private final BiPredicate<Graph, Event> allows;

  private final Program program;
  private final Budget budget;
  private final Graph graph;
  private final List<Continuation> threads;

  /** For a waiting thread, the id of the first event that its load may read. */
  private final int[] waitingSince;

  private long executions;
  private boolean learned;
  private @Nullable String cutBy;

  private Explorer(
      MemoryModel model, BiPredicate<Graph, Event> allows, Program program, Budget budget) {
    this.model = model;
    this.allows = allows;
    this.program = program;
    this.budget = budget;
    threads = new ArrayList<>(program.threads());
    graph = new Graph(threads.size(), program::initialValue);
    waitingSince = threads.stream().mapToInt(_ -> NOT_WAITING).toArray();
  }

  public static Coverage explore(MemoryModel model, Program program, Budget budget) {
    return switch (model) {
      case SC -> new Explorer(model, acyclic(MemoryModel::scBefore), program, budget).run();
      case TSO -> new Explorer(model, acyclic(MemoryModel::tsoBefore), program, budget).run();
      case RC11 ->
          new Explorer(model, (graph, _) -> new PartialScOrder(graph).isAcyclic(), program, budget)
              .run();
      case AARCH64 -> ArmExplorer.explore(program, budget);
    };
  }

  private static BiPredicate<Graph, Event> acyclic(BiPredicate<Event, Event> before) {
    return (graph, newest) -> !CycleFinder.through(newest, graph.events, before);
  }

  private Coverage run() {
    do {
      learned = false;
      executions = 0;
      extend();
    } while (learned && budget.exhaustion() == null);
    return new Coverage(executions, budget.exhaustion() == null ? cutBy : budget.exhaustion());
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
    if (action.mayWrite() && !(threads.get(thread) instanceof AnalysedContinuation)) {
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
      take(graph.propose(thread, action, null, 0, false), true);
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
        Event event = graph.propose(thread, action, location, position, false);
        if (!event.writes || location.admitsStoreAfter(position)) {
          take(event, position == newest);
        }
        if (event.writes && action.kind() == Action.Kind.WEAK_CAS) {
          take(graph.propose(thread, action, location, position, true), position == newest);
        }
      }
    }
    if (action.reads() && anotherMayWrite(thread, action.address(), location)) {
      waitingSince[thread] = graph.size();
      moveFrom(thread + 1);
    }
    waitingSince[thread] = since;
  }

  private boolean anotherMayWrite(int reader, long address, Location location) {
    for (int thread = 0; thread < threads.size(); thread++) {
      Continuation rest = threads.get(thread);
      if (thread != reader
          && rest.action() != null
          && (rest instanceof AnalysedContinuation known
              ? known.mayWrite(address)
              : graph.length(thread) <= location.lastWrite[thread])) {
        return true;
      }
    }
    return false;
  }

  /** An event that is last in coherence order has no edge leaving it, so it closes no cycle. */
  private void take(Event event, boolean lastInCoherence) {
    if (learned || program.hasAnswer() || !withinBounds(event)) {
      return;
    }
    graph.add(event);
    if (lastInCoherence || graph.hasOneLocation() || allows.test(graph, event)) {
      Event rival = model == MemoryModel.RC11 ? graph.racingWith(event) : null;
      if (rival != null) {
        program.raced(graph, rival, event);
      }
      Continuation before = threads.get(event.thread);
      boolean spurious = !event.writes && event.action.writesOnFinding(event.valueRead);
      threads.set(
          event.thread,
          spurious ? before.afterSpuriousFailure(event.valueRead) : before.after(event.valueRead));
      extend();
      threads.set(event.thread, before);
    }
    graph.removeLast();
  }

  private boolean withinBounds(Event event) {
    if (!budget.spend()) {
      return false;
    }
    if (event.index == MAX_THREAD_EVENTS) {
      cutBy = "a thread was stopped after " + MAX_THREAD_EVENTS + " operations";
      return false;
    }
    return true;
  }
}
