package dev.heaplab.input.gclog;

import dev.heaplab.gclog.price.Effort;
import dev.heaplab.gclog.price.PauseType;
import java.util.ArrayList;
import java.util.Arrays;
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
  private final double[] observedBytes;
  private double observedMillis;
  private long observed;
  private double totalMillis;
  private double maxMillis;

  KindTally(PauseType kind) {
    this.kind = kind;
    observedBytes = new double[kind.amounts().size()];
  }

  void add(double millis) {
    micros.recordValue(Math.round(millis * MICROS_PER_MILLI));
    totalMillis += millis;
    maxMillis = Math.max(maxMillis, millis);
  }

  /** Reservoir sampling. */
  void observe(double millis, Effort effort) {
    observedMillis += millis;
    Arrays.setAll(observedBytes, i -> observedBytes[i] + (double) effort.bytes().get(i));
    long place = observed < SAMPLE_SIZE ? observed : random.nextLong(observed + 1);
    if (place == sample.size() && place < SAMPLE_SIZE) {
      sample.add(new LogSurvey.Observation(millis, effort.bytes()));
    } else if (place < SAMPLE_SIZE) {
      sample.set((int) place, new LogSurvey.Observation(millis, effort.bytes()));
    }
    observed++;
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
    if (observed == 0) {
      return Optional.empty();
    }
    LogSurvey.Observation mean =
        new LogSurvey.Observation(
            observedMillis / (double) observed,
            Arrays.stream(observedBytes)
                .mapToObj(sum -> Math.round(sum / (double) observed))
                .toList());
    return Optional.of(
        new LogSurvey.Observations(kind.name(), observed, mean, List.copyOf(sample)));
  }
}
