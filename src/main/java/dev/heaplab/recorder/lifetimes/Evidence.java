package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.lifetimes.Bounds.Bins;
import java.util.LinkedHashMap;
import java.util.Map;

/** The sightings of some samples, counted by bins, so that its size has a limit. */
final class Evidence {
  /** Sightings that are alike to within a bin. */
  record Cell(Bins byAll, Bins byFull, boolean survivedOnce) {}

  private final Map<Cell, Long> counts = new LinkedHashMap<>();

  void add(Sighting sighting) {
    Cell cell =
        new Cell(sighting.byAll().bins(), sighting.byFull().bins(), sighting.survivedOnce());
    counts.merge(cell, 1L, Long::sum);
  }

  void addAll(Evidence other) {
    other.counts.forEach((cell, count) -> counts.merge(cell, count, Long::sum));
  }

  Map<Cell, Long> counts() {
    return counts;
  }

  /** The samples that were ever seen alive. */
  long survivors() {
    return counts.entrySet().stream()
        .filter(entry -> entry.getKey().byAll().from() > 0)
        .mapToLong(Map.Entry::getValue)
        .sum();
  }
}
