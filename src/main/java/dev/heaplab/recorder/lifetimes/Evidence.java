package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.journal.Observation;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The bounds on the lifetimes of some samples, counted by bins, so its size has a limit. */
final class Evidence {
  /** So many samples died in a bin from {@code from} up to, but not with, {@code to}. */
  static final class Cell {
    final int from;
    final int to;

    /** Whether they were seen to survive one collection, and no more. */
    final boolean survivedOnce;

    long count;

    private Cell(int from, int to, boolean survivedOnce) {
      this.from = from;
      this.to = to;
      this.survivedOnce = survivedOnce;
    }
  }

  private final Map<Integer, Cell> cells = new HashMap<>();
  private long survivors;

  void add(Observation sample) {
    long least = sample.alive() - sample.birth();
    if (sample.dead() == Observation.NEVER) {
      add(AgeBins.nearest(least), AgeBins.COUNT, sample.proofs() == 1, 1);
      return;
    }
    long most = sample.dead() - sample.birth();
    int from = AgeBins.nearest(least);
    int to = AgeBins.nearest(most);
    if (from == to) {
      from = AgeBins.holding((least + most) / 2);
      to = from + 1;
    }
    add(from, to, sample.proofs() == 1, 1);
  }

  void addAll(Evidence other) {
    other.cells().forEach(cell -> add(cell.from, cell.to, cell.survivedOnce, cell.count));
  }

  private void add(int from, int to, boolean survivedOnce, long count) {
    int key = (from * (AgeBins.COUNT + 1) + to) * 2 + (survivedOnce ? 1 : 0);
    cells.computeIfAbsent(key, unused -> new Cell(from, to, survivedOnce)).count += count;
    survivors += from > 0 ? count : 0;
  }

  Collection<Cell> cells() {
    return cells.values();
  }

  /** The samples that were ever seen alive. */
  long survivors() {
    return survivors;
  }
}
