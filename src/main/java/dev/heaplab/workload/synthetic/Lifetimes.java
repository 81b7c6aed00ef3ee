package dev.heaplab.workload.synthetic;

import dev.heaplab.workload.Deaths;
import dev.heaplab.workload.Handles;

/** Keeps objects rooted until a clock reaches the time of their death. */
final class Lifetimes implements AutoCloseable {
  private final Handles handles;
  private final Deaths deaths = new Deaths(/* tiesByHandle= */ true);

  Lifetimes(Handles handles) {
    this.handles = handles;
  }

  void keepUntil(long death, int object) {
    deaths.add(death, handles.add(object));
  }

  void advanceTo(long now) {
    while (deaths.isDue(now)) {
      handles.release(deaths.removeFirst());
    }
  }

  /** The objects stay rooted. */
  @Override
  public void close() {
    deaths.close();
  }
}
