package dev.heaplab.hotspot.log.price;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A run's pauses in the milliseconds of the machine that wrote a log.
 *
 * @param figures by their names in a result
 * @param unpriced the kinds of pause that the logs lack, which have the usual price for that
 *     machine
 */
public record PredictedPauses(
    Map<String, Estimate> figures, List<Unpriced> unpriced, List<Fit> fit) {
  public static final String TOTAL = "pauseMillis";
  public static final String LONGEST = "maxPauseMillis";

  /** The part of the total that goes to scanning cards. */
  public static final String CARD_SCAN = "cardScanMillis";

  public record Unpriced(String kind, long pauses) {}

  /**
   * A price at the logs' own span.
   *
   * @param medianError of the price on the logs' own pauses
   */
  public record Fit(
      String kind,
      long pauses,
      double fixedMillis,
      Map<String, Double> millisPerMiB,
      long spanBytes,
      double spanExponent,
      double medianError) {}

  private record Range(double low, double high) {}

  public Estimate total() {
    return requireNonNull(figures.get(TOTAL));
  }

  public Estimate longest() {
    return requireNonNull(figures.get(LONGEST));
  }

  /** As a run's result shows it. */
  public Map<String, Object> document() {
    Map<String, Object> document = new LinkedHashMap<>();
    Map<String, Range> ranges = new LinkedHashMap<>();
    figures.forEach(
        (name, estimate) -> {
          document.put(name, Estimate.rounded(estimate.millis()));
          ranges.put(
              name, new Range(Estimate.rounded(estimate.low()), Estimate.rounded(estimate.high())));
        });
    document.put("ranges", ranges);
    document.put("unpriced", unpriced);
    document.put("fit", fit);
    return document;
  }
}
