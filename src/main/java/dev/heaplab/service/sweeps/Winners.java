package dev.heaplab.service.sweeps;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.hotspot.log.price.Estimate;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.run.Work;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.runs.OneOffPlan;
import dev.heaplab.service.runs.OneOffRuns;
import dev.heaplab.tuning.ranking.Measures;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Holds a sweep's winners against the flags that it was given. The least of one count is often no
 * good setting: least promotion, say, is had by full collections. So each winner and the given
 * flags are run once more, as a last round of trials that adds up their pauses.
 */
final class Winners {
  /**
   * Added to a point's number, for the trial of its own heap, and twice for that of the given one.
   */
  private static final int REFERENCE = Grid.MAX_POINTS;

  private record Pauses(long fullCollections, double pauseMillis, String pricedBy) {}

  private final JobStore store;

  private final String sweepId;
  private final Points points;
  private final SequencedMap<String, NewJob> wanted = new LinkedHashMap<>();

  Winners(JobStore store, String sweepId, Points points) {
    this.store = store;

    this.sweepId = sweepId;
    this.points = points;
  }

  /** The trials that {@link #offer} has found missing. */
  SequencedMap<String, NewJob> wanted() {
    return wanted;
  }

  Ranking.Offer offer(int point) {
    SweepPlan plan = points.plan();
    HeapConfig heap = SweepPlan.heapOf(store, sweepId, point);
    String flags = heap.jvmFlags().map(words -> String.join(" ", words)).orElse(null);
    Job shown = points.at(point).shown();
    long fulls = StoredFigures.value(shown, Measures.FULL_COLLECTIONS).orElse(0.0).longValue();
    if (flags == null || !plan.changesGivenFlags()) {
      Double predicted = StoredFigures.value(shown, Measures.PREDICTED_TOTAL).orElse(null);
      return new Ranking.Offer(
          flags,
          new Winner(
              fulls,
              predicted,
              null,
              null,
              predicted == null ? null : "log",
              heap.whyNoJvmFlags().map(why -> "No flags are offered: " + why + ".").orElse(null)));
    }
    Pauses own = pauses(point + REFERENCE);
    Pauses given = pauses(point + 2 * REFERENCE);
    String withheld =
        own != null
                && given != null
                && own.pauseMillis > given.pauseMillis
                && requireNonNull(plan.objective()).mayCostPauses()
            ? String.format(
                Locale.ROOT,
                "No flags are offered: the best point is predicted to pause for %.1f ms, and the"
                    + " given flags for %.1f ms. POST /v1/tunings searches for the least pauses.",
                own.pauseMillis,
                given.pauseMillis)
            : null;
    boolean unchecked = own == null && requireNonNull(plan.objective()).mayCostPauses();
    return new Ranking.Offer(
        withheld == null && !unchecked ? flags : null,
        new Winner(
            fulls,
            own == null ? null : own.pauseMillis,
            given == null ? null : given.fullCollections,
            given == null ? null : given.pauseMillis,
            own == null ? null : own.pricedBy,
            unchecked
                ? "No flags are offered, since the best point was not held against the given ones."
                : withheld));
  }

  private @Nullable Pauses pauses(int number) {
    String id = SweepPlan.trialId(sweepId, number, 0);
    Job trial = store.find(id).orElse(null);
    if (trial == null) {
      wanted.put(id, NewJob.trial(Json.object(), List.of()));
    }
    return trial == null || trial.status() != JobStatus.SUCCEEDED
        ? null
        : Json.restore(trial.result(), Pauses.class);
  }

  static boolean isReference(int number) {
    return number >= REFERENCE;
  }

  static Work prepare(JobStore store, OneOffRuns runs, String sweepId, SweepPlan plan, int number) {
    int point = number % REFERENCE;
    OneOffPlan run =
        number < 2 * REFERENCE
            ? runs.readPoint(plan.request(point), SweepPlan.heapOf(store, sweepId, point))
            : runs.readPoint(plan.withGivenHeap(point));
    Pricing calibration = run.run().config().pricing();
    Pricing pricing = requireNonNullElse(calibration, Pricing.usual());
    Dialect dialect =
        run.heap()
            .plan()
            .dialect()
            .orElseThrow(() -> Refusal.badField("heap.collector", "is of no JVM"));
    return new Work(
        run.demand(),
        run.run().timeLimit(),
        attempt -> {
          DoubleSummaryStatistics millis = new DoubleSummaryStatistics();
          AtomicLong fulls = new AtomicLong();
          JobOutcome outcome =
              runs.simulate(
                  run,
                  attempt,
                  record -> {
                    dialect.effort(record).forEach(effort -> millis.accept(pricing.millis(effort)));
                    fulls.addAndGet(record.is(CollectionKind.FULL) ? 1 : 0);
                  });
          return new JobOutcome(
              outcome.status(),
              new Pauses(
                  fulls.get(),
                  Estimate.rounded(millis.getSum()),
                  calibration == null ? "usual" : "log"),
              null,
              outcome.error(),
              List.of());
        });
  }
}
