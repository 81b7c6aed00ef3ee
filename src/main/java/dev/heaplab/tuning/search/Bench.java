package dev.heaplab.tuning.search;

import static java.util.Objects.requireNonNull;

import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.price.PredictedPauses;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.RunControl;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.result.RunError;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.tuning.price.Calibration;
import dev.heaplab.tuning.validation.Validation;
import dev.heaplab.tuning.validation.Validator;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.recording.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs and prices a study's replays. Any number of threads may share one. */
public final class Bench {
  /** A replay that pauses this many times the allowed time is of no use to any goal. */
  private static final double THRASHING = 3;

  private static final int BALLAST_BYTES = 16 << 10;

  /** A replay before it is priced, so that new logs can price it again. */
  public record Trace(
      Outcome.Status status,
      List<Effort> pauses,
      Outcome.Counts counts,
      @Nullable Validation check) {}

  private final Study study;
  private final Map<String, Calibration> prices = new ConcurrentHashMap<>();

  public Bench(Study study) {
    this.study = study;
  }

  private Calibration prices(HeapConfig heap) {
    Dialect dialect = Jvms.dialect(heap);
    return prices
        .computeIfAbsent(
            dialect.name(),
            _ ->
                Calibration.from(
                    dialect,
                    study.logs().stream().map(Study.Witness::log).toList(),
                    heap.layout().cardSize()))
        .withCardSize(heap.layout().cardSize());
  }

  /**
   * Replays on the calling thread.
   *
   * @param watch is given the run's control before it starts
   * @throws CancellationException if that is cancelled
   */
  public Trace replay(Probe probe, Simulation simulation, Consumer<RunControl> watch) {
    HeapConfig heap = simulation.config();
    Tally tally = new Tally(heap, probe);
    watch.accept(tally.control);
    RunOutcome outcome =
        simulation.run(workload(probe), RunConfig.DEFAULTS.pricedBy(tally.pricing), tally.control);
    Outcome.Status status = status(outcome.error(), tally);
    RunResult result = outcome.result();
    Outcome.Counts counts =
        new Outcome.Counts(
            result.count(Counter.ALLOCATED_BYTES),
            result.count(Counter.YOUNG_COLLECTIONS),
            result.count(Counter.FULL_COLLECTIONS),
            result.count(Counter.PROMOTED_BYTES) + result.count(Counter.SURVIVOR_COPIED_BYTES),
            result.count(Counter.OLD_USED_BYTES),
            result.counts().getOrDefault("peakCommittedBytes", heap.layout().heapBytes()),
            Math.round(
                (double) (tally.cycles * study.program().maxLiveBytes())
                    * tally.pricing.markingMillisPerByte()
                    / heap.machine().processors()));
    return new Trace(
        status,
        status == Outcome.Status.RAN ? tally.pauses : List.of(),
        counts,
        tally.check(counts));
  }

  private static Outcome.Status status(@Nullable RunError error, Tally tally) {
    if (tally.thrashes()) {
      return Outcome.Status.THRASHES;
    }
    if (error == null) {
      return Outcome.Status.RAN;
    }
    return switch (error.kind()) {
      case "out_of_memory" -> Outcome.Status.OUT_OF_MEMORY;
      case RunError.CANCELLED -> throw new CancellationException();
      default -> throw new ReplayException(error);
    };
  }

  private Workload workload(Probe probe) {
    Workload replay =
        new Recording("recording", null).prepare(new WorkloadContext(study.recording(), 0));
    long extraBytes = study.program().maxLiveBytes() * probe.extraLivePercent() / 100;
    return mutator -> {
      // Data that lives as long as the program does, where such data ends up.
      Roots ballast = mutator.roots().create(Roots.Kind.HANDLES);
      int shape = mutator.shapes().primitiveArray(Byte.BYTES, BALLAST_BYTES);
      for (long bytes = 0; bytes < extraBytes; bytes += BALLAST_BYTES) {
        ballast.add(mutator.controls().allocateTenured(shape));
      }
      replay.run(mutator);
    };
  }

  public Outcome price(Probe probe, Trace trace) {
    HeapConfig heap = study.heap(probe.flags());
    Calibration pricing = prices(heap);
    PredictedPauses predicted = pricing.predict(trace.pauses());
    long liveBytes = study.program().maxLiveBytes();
    PauseType full =
        Jvms.dialect(heap).kinds().stream()
            .filter(type -> type.name().equals(PauseType.FULL))
            .findAny()
            .orElseThrow();
    return new Outcome(
        trace.status(),
        predicted.total(),
        predicted.longest(),
        requireNonNull(predicted.figures().get(PredictedPauses.CARD_SCAN)).millis(),
        pricing.millis(Effort.of(full, heap.layout().heapBytes(), liveBytes)),
        trace.counts(),
        trace.check());
  }

  /** Follows one replay's collections, and stops it once it thrashes. */
  private final class Tally {
    private final RunControl control = new RunControl(this::add);
    private final List<Effort> pauses = new ArrayList<>();
    private final Dialect dialect;
    private final Pricing pricing;
    private final @Nullable Validator validator;
    private final boolean flagsKnown;
    private final double limitMillis;
    private double millis;
    private long cycles;

    Tally(HeapConfig heap, Probe probe) {
      dialect = Jvms.dialect(heap);
      pricing = prices(heap).orTimedBy(study.recording().description().jvm().mutatorTime());
      Study.Witness witness = probe.log() == null ? null : study.logs().get(probe.log());
      validator =
          witness == null
              ? null
              : new Validator("logs", witness.log(), heap.plan(), Jvms.numbers(heap));
      flagsKnown = witness != null && witness.flags() != null;
      boolean reference = witness != null || probe.flags().equals(study.present());
      limitMillis =
          THRASHING
              * (reference
                  ? study.runMillis()
                  : presentMillis()
                      + Math.max(
                          study.aim().extraMillis(study.runMillis()),
                          study.runMillis() * Aim.USUAL_EXTRA_PERCENT / 100));
    }

    /** By the first log, or a generous share without one. */
    private double presentMillis() {
      Double throughput =
          study.logs().isEmpty() ? null : study.logs().getFirst().log().survey().throughput();
      return study.runMillis() * (throughput == null ? 0.1 : 1 - throughput);
    }

    private void add(CollectionRecord record) {
      for (Effort effort : dialect.effort(record)) {
        pauses.add(effort);
        millis += pricing.millis(effort);
      }
      cycles += record.is(CollectionKind.YOUNG) || record.is(CollectionKind.FULL) ? 0 : 1;
      if (validator != null) {
        validator.add(record);
      }
      if (thrashes()) {
        control.cancel();
      }
    }

    boolean thrashes() {
      return millis > limitMillis;
    }

    @Nullable Validation check(Outcome.Counts counts) {
      return validator == null
          ? null
          : validator.finish(counts.allocatedBytes(), flagsKnown).withoutSeries();
    }
  }
}
