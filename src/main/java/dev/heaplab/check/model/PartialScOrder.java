package dev.heaplab.check.model;

import dev.heaplab.heap.memory.Ordering;
import java.util.ArrayList;
import java.util.List;

/**
 * RC11's psc, on seq_cst events. It is weaker than a total order that respects happens-before, so
 * that the usual compilation to POWER is sound.
 *
 * <pre>
 * scb = po | po≠loc ; hb ; po≠loc | hb=loc | co | fr
 * psc = (access | fence ; hb?) ; scb ; (access | hb? ; fence)
 *     | fence ; (hb | hb ; eco ; hb) ; fence
 * </pre>
 */
final class PartialScOrder {
  private final Graph graph;

  PartialScOrder(Graph graph) {
    this.graph = graph;
  }

  boolean isAcyclic() {
    List<Event> sequential = new ArrayList<>();
    for (Event event : graph.events) {
      if (event.ordering == Ordering.SEQ_CST) {
        sequential.add(event);
      }
    }

    return sequential.size() < 2 || !CycleFinder.anywhere(sequential, this::orders);
  }

  boolean orders(Event a, Event b) {
    // An edge from an event to itself would also be a breach of coherence.
    if (a.id == b.id || a.ordering != Ordering.SEQ_CST || b.ordering != Ordering.SEQ_CST) {
      return false;
    }
    if (a.isFence() && b.isFence()) {
      return a.happensBefore(b) || communicationBetween(a, b);
    }
    if (scb(a, b)) {
      return true;
    }
    if (a.isFence() || b.isFence()) {
      for (Event via : graph.events) {
        if (a.isFence()
            ? a.happensBefore(via) && scb(via, b)
            : via.happensBefore(b) && scb(a, via)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean communicationBetween(Event firstFence, Event secondFence) {
    for (Event after : graph.events) {
      if (after.location != null && firstFence.happensBefore(after)) {
        for (Event before : after.location.accesses) {
          if (eco(after, before) && before.happensBefore(secondFence)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** LLVM gives an unordered access no place in modification order, so no fence can order it. */
  private static boolean eco(Event a, Event b) {
    return a.coheresBefore(b) && !a.isUnordered() && !b.isUnordered();
  }

  private boolean scb(Event a, Event b) {
    if (a.precedes(b) || (b.writes && eco(a, b))) {
      return true;
    }
    if (!a.happensBefore(b)) {
      return false;
    }
    if (a.sameLocation(b)) {
      return true;
    }
    Event after = graph.nearestElsewhere(a, +1);
    Event before = graph.nearestElsewhere(b, -1);
    return after != null && before != null && after.happensBefore(before);
  }
}
