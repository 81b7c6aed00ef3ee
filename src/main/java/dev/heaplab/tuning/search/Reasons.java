package dev.heaplab.tuning.search;

import dev.heaplab.hotspot.log.read.Dialects;
import java.util.Locale;

/** Says why one setting does better than another, from their replays. */
public final class Reasons {
  private static final double NOTABLE = 0.8;

  private Reasons() {}

  /** One or two sentences. */
  public static String of(Study study, Prospect present, Prospect best) {
    Outcome.Counts now = present.counts();
    Outcome.Counts then = best.counts();
    String collector =
        best.collector().equals(present.collector())
            ? "the same collector"
            : Dialects.named(best.collector()).collectorName();
    String counts =
        "%d young and %d full collections"
            .formatted(then.youngCollections(), then.fullCollections());
    if (study.aim().goal() == Goal.MEMORY) {
      return "At most %s is live, so %s gets by in %s, with %s in the replay."
          .formatted(
              size(study.program().maxLiveBytes()), collector, size(best.heapBytes()), counts);
    }
    String change =
        "In the replay, %s needs %s where there were %d and %d"
            .formatted(collector, counts, now.youngCollections(), now.fullCollections());
    if (study.aim().goal() == Goal.LATENCY) {
      return "%s. A young one copies %s on average, where it copied %s."
          .formatted(change, size(perCollection(then)), size(perCollection(now)));
    }
    return (double) then.copiedBytes() < NOTABLE * (double) now.copiedBytes()
        ? "%s. Fewer objects are copied before they die: %s in place of %s."
            .formatted(change, size(then.copiedBytes()), size(now.copiedBytes()))
        : "%s, and copies %s where it was %s."
            .formatted(change, size(then.copiedBytes()), size(now.copiedBytes()));
  }

  private static long perCollection(Outcome.Counts counts) {
    return counts.copiedBytes() / Math.max(1, counts.youngCollections());
  }

  public static String size(long bytes) {
    double mib = (double) bytes / (1 << 20);
    return String.format(Locale.ROOT, mib < 10 ? "%.1f MiB" : "%.0f MiB", mib);
  }
}
