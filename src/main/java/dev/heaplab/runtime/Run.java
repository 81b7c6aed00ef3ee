package dev.heaplab.runtime;

import static dev.heaplab.heap.stats.Counter.OLD_USED_BYTES;
import static dev.heaplab.heap.stats.Counter.PEAK_COMMITTED_BYTES;
import static java.util.Objects.requireNonNullElse;

import dev.heaplab.heap.barrier.Barrier;
import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.verify.Verifier;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.ConcurrentMarking;
import dev.heaplab.plan.Crew;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.result.Report;
import dev.heaplab.runtime.result.RunError;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.runtime.schedule.DeterministicScheduler;
import dev.heaplab.runtime.schedule.Scheduler;
import dev.heaplab.runtime.schedule.ThreadScheduler;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One workload on one heap, from assembling its crew to its outcome. */
final class Run {
  private static final Specializer<Mutator, Mutator.Seat> FAST_PATHS =
      new Specializer<>(Mutator.class, FastPaths.class, Mutator.Seat.class);

  private final Simulation simulation;
  private final Workload workload;
  private final RunConfig config;
  private final Scheduler scheduler;
  private final RunObserver observer;
  private final Crew crew;
  private final List<Mutator> mutators;
  private final Report report = new Report();
  private Counters countsBefore;

  /** Takes over the heap. The world must be stopped. */
  Run(Simulation simulation, Workload workload, RunConfig config, RunControl control) {
    this.simulation = simulation;
    this.workload = workload;
    this.config = config;
    countsBefore = parts().ledger().totals();
    Scheduler.Cast cast =
        new Scheduler.Cast(config.mutators(), config.markers(), collector().concurrentMarking());
    scheduler =
        switch (config.mode()) {
          case DETERMINISTIC ->
              new DeterministicScheduler(
                  simulation.world(), control::isCancelled, cast, config.seed());
          case THREADS -> new ThreadScheduler(simulation.world(), control::isCancelled, cast);
        };
    Verifier verifier = config.verify() ? new Verifier(scheduler::checkAborted) : null;
    observer =
        new RunObserver(
            simulation,
            verifier,
            config.pricing(),
            record -> {
              simulation.meter().collected(record);
              control.report(record);
            });
    crew = assembleCrew();
    mutators =
        IntStream.range(0, config.mutators())
            .mapToObj(
                i -> FAST_PATHS.create(kind(), new Mutator.Seat(this, i, crew.mutators().get(i))))
            .toList();
    control.track(() -> mutators.stream().mapToDouble(Mutator::progress).average().orElseThrow());

    collector().attach(crew);
  }

  private Crew assembleCrew() {
    Memory memory = config.mode() == Mode.THREADS ? parts().memory().ordered() : parts().memory();
    return new Crew(
        IntStream.range(0, config.mutators())
            .mapToObj(
                i -> new MutatorState(Participant.of(parts().heap(), memory, i), config.seed() + i))
            .toList(),
        IntStream.range(0, config.markers())
            .mapToObj(
                i -> Participant.of(parts().heap(), memory, HeapLayout.MAX_THREADS_OF_A_KIND + i))
            .toList(),
        scheduler,
        observer,
        requireNonNullElse(config.pricing(), Pricing.usual())
            .orTimedBy(workload.mutatorTime().orElse(null)));
  }

  /** Returns when every thread has stopped. Called outside the world. */
  void execute() {
    observer.restart();
    scheduler.withMarkers(
        () -> {
          if (!(config.keepRoots() && workload.continuesMarking())) {
            scheduler.participate(
                () -> collector().concurrentMarking().ifPresent(ConcurrentMarking::finish));
          }
          scheduler.runMutators(config.mutators(), index -> workload.run(mutators.get(index)));
          if (scheduler.failure() == null) {
            scheduler.participate(
                () ->
                    collector()
                        .concurrentMarking()
                        .filter(ConcurrentMarking::needsMarkers)
                        .ifPresent(ConcurrentMarking::finish));
          }
        });
  }

  /** Hands the heap back. The world must be stopped. */
  RunOutcome end() {
    try (observer) {
      Throwable failure = scheduler.failure();
      collector().detach(failure != null);
      Counters counts = parts().ledger().totals().since(countsBefore);
      counts.add(OLD_USED_BYTES, collector().oldUsedBytes());
      counts.add(PEAK_COMMITTED_BYTES, observer.notePeak());
      simulation.meter().levels().forEach(counts::add);
      return new RunOutcome(
          RunResult.of(
              heapConfig().counters(),
              counts,
              collector().freeSpace(),
              report,
              observer.forecast()),
          observer.timing(counts),
          failure == null ? null : RunError.of(failure),
          Stream.of(
                  config.warnings(heapConfig()),
                  report.warnings(),
                  assumedTimes(),
                  observer.forecast().map(Pricing.Forecast::warnings).orElse(List.of()))
              .flatMap(List::stream)
              .toList());
    }
  }

  private List<String> assumedTimes() {
    if (config.pricing() != null || !collector().readsClock() || observer.collectionsSoFar() == 0) {
      return List.of();
    }
    return List.of(
        "%s steers by the time that its pauses take; without a calibration log, assumed usual pause times%s"
            .formatted(
                heapConfig().plan().title(),
                workload.mutatorTime().isPresent()
                    ? ""
                    : ", and a program that allocates 500 MiB a second"));
  }

  /** Brings the heap's live metrics up to date with one mutator's counts. */
  void publish(Counters counters) {
    parts().ledger().absorb(counters);
    simulation.meter().refreshSpaces();
  }

  void restartMeasurement() {
    scheduler.stopTheWorld(
        () -> {
          crew.mutators().forEach(mutator -> parts().ledger().absorb(mutator.counters()));
          parts().ledger().absorb(parts().self().counters());
          countsBefore = parts().ledger().totals();
          observer.restart();
        });
  }

  RunKind kind() {
    return RunKind.of(heapConfig(), config.mode());
  }

  HeapConfig heapConfig() {
    return simulation.config();
  }

  Barrier barrier() {
    return simulation.barrier(config.mode());
  }

  HeapParts parts() {
    return simulation.parts();
  }

  Collector collector() {
    return simulation.collector();
  }

  Map<Class<?>, Object> kept() {
    return simulation.kept();
  }

  RunConfig config() {
    return config;
  }

  Scheduler scheduler() {
    return scheduler;
  }

  RunObserver observer() {
    return observer;
  }

  Report report() {
    return report;
  }
}
