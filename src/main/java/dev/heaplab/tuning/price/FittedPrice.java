package dev.heaplab.tuning.price;

import static java.lang.StrictMath.exp;
import static java.lang.StrictMath.log;
import static java.lang.StrictMath.sqrt;

import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.Estimate;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.price.PredictedPauses;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.hotspot.log.price.Shape;
import dev.heaplab.hotspot.log.survey.LogSurvey.Observation;
import dev.heaplab.hotspot.log.survey.LogSurvey.Observations;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * The price of one type of pause, fitted to logs.
 *
 * <p>Least squares would do badly: within one log the pauses hardly differ, and what differences
 * there are come from warm-up and noise. So this is a Bayesian fit on a grid of {@link Shape}s
 * around the type's usual one. Each is scaled so that it gives a log's total, and weighed by how
 * usual it is, how well it follows the single pauses, and how well the logs agree on its scale.
 * Their disagreement about a pause is the fit's doubt, which grows as one leaves the logs'
 * settings.
 */
final class FittedPrice implements Price {
  // The prior, as standard deviations of logarithms.
  private static final double FIXED_SPREAD = 1.2;

  private static final double SECOND_SPREAD = 0.4;
  private static final double EXPONENT_SPREAD = 0.1;
  private static final double[] DEVIATIONS = {-2.4, -1.8, -1.2, -0.6, 0, 0.6, 1.2, 1.8, 2.4};

  /** By how much two pauses of equal work differ at least, and two runs of one JVM command. */
  private static final double NOISE = 0.15;

  /** Neighbouring pauses err together, so a log counts for no more independent ones than this. */
  private static final int INDEPENDENT_PAUSES = 8;

  /** The log's resolution; a pause of 0.000ms has no logarithm. */
  private static final double LEAST_MILLIS = 0.001;

  /** A shape, scaled to the logs. {@code discord} is their disagreement on that scale. */
  private record Candidate(Shape shape, double scale, double discord, double weight) {
    double millis(long spanBytes, List<Long> bytes) {
      return scale * shape.cost(spanBytes, bytes);
    }
  }

  private final PauseType type;
  private final List<Observations> logs;
  private final List<Candidate> candidates;
  private final double totalWeight;
  private final Candidate central;

  FittedPrice(PauseType type, List<Observations> logs) {
    this.type = type;
    this.logs = logs;
    candidates = grid();
    totalWeight = candidates.stream().mapToDouble(Candidate::weight).sum();
    central =
        candidate(
            new Shape(
                exp(expected(each -> log(each.shape.fixedBytes()))),
                exp(expected(each -> log(each.shape.secondWeight()))),
                expected(each -> each.shape.spanExponent())),
            0);
  }

  private List<Candidate> grid() {
    List<Candidate> grid = new ArrayList<>();
    for (double fixed : DEVIATIONS) {
      for (double second : type.amounts().size() > 1 ? DEVIATIONS : new double[] {0}) {
        for (double exponent : DEVIATIONS) {
          Shape shape =
              new Shape(
                  type.usualShape().fixedBytes() * exp(FIXED_SPREAD * fixed),
                  type.usualShape().secondWeight() * exp(SECOND_SPREAD * second),
                  type.usualShape().spanExponent() + EXPONENT_SPREAD * exponent);
          grid.add(candidate(shape, -(fixed * fixed + second * second + exponent * exponent) / 2));
        }
      }
    }
    // So far the weights are logarithms.
    double best = grid.stream().mapToDouble(Candidate::weight).max().orElseThrow();
    return grid.stream()
        .map(each -> new Candidate(each.shape, each.scale, each.discord, exp(each.weight - best)))
        .toList();
  }

  private Candidate candidate(Shape shape, double logPrior) {
    double logWeight = logPrior;
    Moments scales = new Moments();
    for (Observations observed : logs) {
      Moments residuals = new Moments();
      double costs = 0;
      for (Observation pause : observed.sample()) {
        double cost = cost(shape, pause);
        costs += cost;
        residuals.add(log(Math.max(LEAST_MILLIS, pause.millis()) / cost), 1);
      }
      int independent = Math.min(observed.sample().size(), INDEPENDENT_PAUSES);
      logWeight -= (independent - 1) / 2.0 * log(residuals.variance() + NOISE * NOISE);
      // The ratio estimator: the means of all the log's pauses correct those of its sample.
      double meanCost =
          costs
              / observed.sample().size()
              * cost(shape, observed.mean())
              / cost(shape, observed.sampleMean());
      scales.add(log(Math.max(LEAST_MILLIS, observed.mean().millis()) / meanCost), independent);
    }
    logWeight -= logs.size() * scales.variance() / (2 * NOISE * NOISE);
    return new Candidate(shape, exp(scales.mean()), sqrt(scales.variance()), logWeight);
  }

  private static double cost(Shape shape, Observation pause) {
    return shape.cost(pause.spanBytes(), pause.bytes());
  }

  private double expected(ToDoubleFunction<Candidate> figure) {
    return candidates.stream().mapToDouble(each -> each.weight * figure.applyAsDouble(each)).sum()
        / totalWeight;
  }

  @Override
  public double millis(Effort effort) {
    return central.millis(effort.spanBytes(), effort.bytes());
  }

  @Override
  public double doubt(Effort effort) {
    Moments predictions = new Moments();
    candidates.forEach(
        each -> predictions.add(log(each.millis(effort.spanBytes(), effort.bytes())), each.weight));
    return sqrt(
        predictions.variance() + discord() * discord() + scatter() * scatter() / (double) pauses());
  }

  /** The standard deviation of the logs' scales, as logarithms. */
  double discord() {
    return central.discord;
  }

  /** Long pauses count more, as the longest is among them. */
  @Override
  public double scatter() {
    double variance = 0;
    for (Observations observed : logs) {
      Moments residuals = new Moments();
      for (Observation pause : observed.sample()) {
        residuals.add(log(ratio(pause)), cost(central.shape, pause));
      }
      // A few pauses understate it, and one shows none.
      int count = observed.sample().size();
      variance += (count * residuals.variance() + NOISE * NOISE) / count;
    }
    return sqrt(variance / logs.size());
  }

  private double ratio(Observation pause) {
    return central.millis(pause.spanBytes(), pause.bytes())
        / Math.max(LEAST_MILLIS, pause.millis());
  }

  private long pauses() {
    return logs.stream().mapToLong(Observations::pauses).sum();
  }

  private Observation typical() {
    return Observation.mean(logs.stream().map(Observations::mean).toList());
  }

  /** With the amounts in the logs' own proportions. */
  Pricing.Tariff tariff() {
    Observation typical = typical();
    double perByte = central.scale * central.shape.spanFactor(typical.spanBytes());
    double fixedMillis = perByte * central.shape.fixedBytes();
    long bytes = typical.bytes().stream().mapToLong(Long::longValue).sum();
    return new Pricing.Tariff(
        fixedMillis,
        bytes == 0
            ? perByte
            : (central.millis(typical.spanBytes(), typical.bytes()) - fixedMillis)
                / (double) bytes);
  }

  /** How many times the usual price the logs' pauses took. */
  double slowness() {
    Observation typical = typical();
    return central.millis(typical.spanBytes(), typical.bytes())
        / type.usualMillis(typical.spanBytes(), typical.bytes());
  }

  PredictedPauses.Fit fit() {
    long spanBytes = typical().spanBytes();
    double perMiB = central.scale * central.shape.spanFactor(spanBytes) * (1 << 20);
    Map<String, Double> prices = new LinkedHashMap<>();
    for (String amount : type.amounts()) {
      prices.put(
          amount,
          Estimate.rounded(prices.isEmpty() ? perMiB : perMiB * central.shape.secondWeight()));
    }
    double[] errors =
        logs.stream()
            .flatMap(observed -> observed.sample().stream())
            .mapToDouble(pause -> Math.abs(ratio(pause) - 1))
            .sorted()
            .toArray();
    return new PredictedPauses.Fit(
        type.name(),
        pauses(),
        Estimate.rounded(tariff().fixedMillis()),
        prices,
        spanBytes,
        Estimate.rounded(central.shape.spanExponent()),
        Estimate.rounded(errors[errors.length / 2]));
  }
}
