package dev.heaplab.cli;

import dev.heaplab.heap.memory.Workspace;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.tuning.search.Bench;
import dev.heaplab.tuning.search.Outcome;
import dev.heaplab.tuning.search.Pending;
import dev.heaplab.tuning.search.Probe;
import dev.heaplab.tuning.search.Search;
import dev.heaplab.tuning.search.Study;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Runs a search's replays on all cores, and keeps them, so that new logs only price them again. */
final class Simulations {
  /** A replay with more pauses than this is run again, and not kept. */
  private static final int MOST_KEPT_PAUSES = 20_000;

  private final Map<Probe, Bench.Trace> traces = new ConcurrentHashMap<>();
  private final Map<Probe, Outcome> known = new HashMap<>();
  private final Set<String> settings = ConcurrentHashMap.newKeySet();
  private Duration budget;
  private Study study;
  private Bench bench;
  private Duration spent = Duration.ZERO;

  /** Once the budget is spent, a search makes do with the settings that it has tried. */
  Simulations(Study study, Duration budget) {
    this.study = study;
    this.budget = budget;
    bench = new Bench(study);
  }

  /**
   * {@code fuller} has the same logs at the same places, and more.
   *
   * @param least the time that the next search gets, however much the earlier ones took
   */
  void learn(Study fuller, Duration least) {
    budget = Collections.max(List.of(budget, spent.plus(least)));
    study = fuller;
    bench = new Bench(fuller);
    known.clear();
  }

  int settingsTried() {
    return settings.size();
  }

  boolean isSpent() {
    return spent.compareTo(budget) > 0;
  }

  <T> T answer(Function<Search, T> question) throws InterruptedException {
    while (true) {
      try {
        return question.apply(new Search(study, known));
      } catch (Pending pending) {
        run(pending.probes());
      }
    }
  }

  private void run(List<Probe> probes) throws InterruptedException {
    long start = System.nanoTime();
    try (ExecutorService pool = Executors.newFixedThreadPool(threads())) {
      List<Future<Outcome>> outcomes =
          pool.invokeAll(
              probes.stream().<Callable<Outcome>>map(probe -> () -> outcome(probe)).toList());
      for (int i = 0; i < probes.size(); i++) {
        known.put(probes.get(i), outcomes.get(i).get());
      }
    } catch (ExecutionException failure) {
      throw failure.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(failure.getCause());
    }
    spent = spent.plusNanos(System.nanoTime() - start);
  }

  /**
   * A simulated heap is as large as the real one, so memory may allow fewer than there are cores.
   */
  private int threads() {
    long heapBytes = study.largestUsefulHeapBytes();
    long memoryBytes = study.machine() == null ? heapBytes : study.machine().memoryBytes();
    return Math.clamp(memoryBytes / 2 / heapBytes, 1, Runtime.getRuntime().availableProcessors());
  }

  private Outcome outcome(Probe probe) {
    Bench.Trace trace = traces.get(probe);
    if (trace == null) {
      boolean optional =
          probe.log() == null
              && probe.extraLivePercent() == 0
              && !settings.contains(probe.flags())
              && !probe.flags().equals(study.present());
      if (optional && isSpent()) {
        return Outcome.NONE;
      }
      try (Simulation simulation =
          Simulation.untimed(study.heap(probe.flags()), Workspace.Lender.UNLIMITED)) {
        trace = bench.replay(probe, simulation, _ -> {});
      }
      settings.add(probe.flags());
      if (trace.pauses().size() <= MOST_KEPT_PAUSES) {
        traces.put(probe, trace);
      }
    }
    return bench.price(probe, trace);
  }
}
