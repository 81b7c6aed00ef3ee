package dev.heaplab.tuning.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A search has come to replays that are not known yet. It can be asked again once they are. */
public final class Pending extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Probe> probes;

  Pending(List<Probe> probes) {
    super(null, null, false, false);
    this.probes = probes.stream().distinct().toList();
  }

  /** They do not depend on each other. */
  public List<Probe> probes() {
    return probes;
  }

  /** Does each as far as it can go, so that all their replays are asked for at once. */
  static <T, R> List<R> together(List<T> items, Function<T, R> work) {
    List<R> results = new ArrayList<>();
    List<Probe> wanted = new ArrayList<>();
    for (T item : items) {
      try {
        results.add(work.apply(item));
      } catch (Pending pending) {
        wanted.addAll(pending.probes);
      }
    }
    if (!wanted.isEmpty()) {
      throw new Pending(wanted);
    }
    return results;
  }
}
