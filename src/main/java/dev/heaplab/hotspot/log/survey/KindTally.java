package dev.heaplab.hotspot.log.survey;

import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.PauseType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.HdrHistogram.Histogram;

/** The pauses of one kind: their lengths, and a sample with what each had to do. */
final class KindTally {
  private static final int SIGNIFICANT_DIGITS = 3;
  private static final double MICROS_PER_MILLI = 1e3;
  private static final int SAMPLE_SIZE = 256;

  private final PauseType kind;
  private final Histogram micros = new Histogram(SIGNIFICANT_DIGITS);
  private final List<LogSurvey.Observation> sample = new ArrayList<>();
  private final Random random = new Random(1);
  private final ObservationSum all;
  private double totalMillis;
  private double maxMillis;

  KindTally(PauseType kind) {
    this.kind = kind;
    all = new ObservationSum(kind.amounts().size());
  }

  void add(double millis) {
    micros.recordValue(Math.round(millis * MICROS_PER_MILLI));
    totalMillis += millis;
    maxMillis = Math.max(maxMillis, millis);
  }

  /** Reservoir sampling. */
  void observe(double millis, Effort effort) {
    LogSurvey.Observation pause =
        new LogSurvey.Observation(millis, effort.spanBytes(), effort.bytes());
    all.add(pause);
    if (sample.size() < SAMPLE_SIZE) {
      sample.add(pause);
      return;
    }
    long place = random.nextLong(all.count());
    if (place < SAMPLE_SIZE) {
      sample.set((int) place, pause);
    }
  }

  long pauses() {
    return micros.getTotalCount();
  }

  LogSurvey.Kind summary() {
    return new LogSurvey.Kind(
        kind.name(),
        pauses(),
        LogSurveyor.rounded(totalMillis),
        percentile(50),
        percentile(90),
        percentile(99),
        maxMillis);
  }

  private double percentile(int percent) {
    return Math.min(maxMillis, (double) micros.getValueAtPercentile(percent) / MICROS_PER_MILLI);
  }

  Optional<LogSurvey.Observations> observations() {
    return sample.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new LogSurvey.Observations(
                kind.name(),
                all.count(),
                all.mean(),
                List.copyOf(sample),
                LogSurvey.Observation.mean(sample)));
  }
}
