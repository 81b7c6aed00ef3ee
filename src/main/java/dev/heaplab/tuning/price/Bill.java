package dev.heaplab.tuning.price;

import static java.lang.StrictMath.exp;
import static java.lang.StrictMath.log;

import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.Estimate;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.hotspot.log.survey.ObservationSum;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A run's pauses under one price, in bounded memory. */
final class Bill {
  /** Pauses whose prices are within 1% are counted together. */
  private static final double BUCKETS_PER_UNIT = 100;

  /** The scale of a logistic distribution whose standard deviation is 1. */
  private static final double LOGISTIC_SCALE = StrictMath.sqrt(3) / Math.PI;

  private static final double SEARCH_WIDTH = 20;
  private static final int HALVINGS = 40;

  private final Price price;
  private final NavigableMap<Long, Long> byLogMillis = new TreeMap<>();

  private final ObservationSum sum;
  private Effort heaviest;
  private double heaviestMillis;

  Bill(Price price, Effort first) {
    this.price = price;
    sum = new ObservationSum(first.bytes().size());
    heaviest = first;
  }

  void add(Effort effort, double millis) {
    sum.add(new LogSurvey.Observation(millis, effort.spanBytes(), effort.bytes()));
    if (millis > heaviestMillis) {
      heaviest = effort;
      heaviestMillis = millis;
    }
    byLogMillis.merge(Math.round(log(millis) * BUCKETS_PER_UNIT), 1L, Long::sum);
  }

  Estimate total() {
    LogSurvey.Observation mean = sum.mean();
    double pauses = (double) sum.count();
    double doubt =
        price.doubt(new Effort(heaviest.type(), mean.spanBytes(), mean.bytes(), 0, null));
    return Estimate.of(
        mean.millis() * pauses, StrictMath.hypot(doubt, price.scatter() / StrictMath.sqrt(pauses)));
  }

  /** Real pauses scatter about their price, so the longest of many is longer than the dearest. */
  Estimate longest() {
    double scatter = price.scatter();
    double luck = (logLongest(0.9, scatter) - logLongest(0.1, scatter)) / (2 * Estimate.DEVIATIONS);
    return Estimate.of(
        exp(logLongest(0.5, scatter)), StrictMath.hypot(price.doubt(heaviest), luck));
  }

  /** The logarithm of the length that no pause passes, with this probability. */
  private double logLongest(double probability, double scatter) {
    double dearest = (double) byLogMillis.lastKey() / BUCKETS_PER_UNIT;
    double low = dearest - SEARCH_WIDTH;
    double high = dearest + SEARCH_WIDTH;
    for (int i = 0; i < HALVINGS; i++) {
      double middle = (low + high) / 2;
      if (chanceThatNonePasses(middle, scatter) < probability) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private double chanceThatNonePasses(double logMillis, double scatter) {
    double logChance = 0;
    for (Map.Entry<Long, Long> bucket : byLogMillis.entrySet()) {
      // A price is a mean, and the median lies below it.
      double median = (double) bucket.getKey() / BUCKETS_PER_UNIT - scatter * scatter / 2;
      double distance = (logMillis - median) / (LOGISTIC_SCALE * scatter);
      logChance -= (double) bucket.getValue() * StrictMath.log1p(exp(-distance));
    }
    return exp(logChance);
  }
}
