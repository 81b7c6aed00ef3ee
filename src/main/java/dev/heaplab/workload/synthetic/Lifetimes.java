package dev.heaplab.workload.synthetic;

import dev.heaplab.workload.Handles;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Keeps objects rooted until a clock reaches the time of their death. */
final class Lifetimes {
  private record Mortal(long death, int handle) {}

  private final Handles handles;
  private final PriorityQueue<Mortal> byDeath =
      new PriorityQueue<>(Comparator.comparingLong(Mortal::death).thenComparingInt(Mortal::handle));

  Lifetimes(Handles handles) {
    this.handles = handles;
  }

  void keepUntil(long death, int object) {
    byDeath.add(new Mortal(death, handles.add(object)));
  }

  void advanceTo(long now) {
    while (!byDeath.isEmpty() && byDeath.element().death() <= now) {
      handles.release(byDeath.remove().handle());
    }
  }
}
