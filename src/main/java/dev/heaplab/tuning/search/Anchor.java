package dev.heaplab.tuning.search;

import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.tuning.validation.Validation;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A real run beside the replay of its flags. The ratio of their pauses takes in what prices cannot:
 * how far the replay's own bytes are from the program's.
 */
record Anchor(
    Study.Witness witness, String flags, long heapBytes, Outcome outcome, Validation check) {
  /** Keeps the ratio of a few short pauses near 1. */
  private static final double SLACK_MILLIS = 10;

  /** How fast a run's weight falls with its distance from a setting. */
  private static final double NEARNESS = 3;

  /**
   * A log and a recording of the same work differ this much in the bytes up to their last pause.
   */
  private static final double SAME_WORK = 1.3;

  private static final int PAUSES_TO_SCALE = 8;

  String collector() {
    return witness.log().survey().collector();
  }

  double totalRatio() {
    LogSurvey log = witness.log().survey();
    boolean sameWork =
        check.scale() < SAME_WORK
            && (check.scale() > 1 / SAME_WORK || log.pauses() < PAUSES_TO_SCALE);
    return (log.pauseMillis() / (sameWork ? 1 : check.scale()) + SLACK_MILLIS)
        / (outcome.total().millis() + SLACK_MILLIS);
  }

  double longestRatio() {
    return (witness.log().survey().maxPauseMillis() + 1) / (outcome.longest().millis() + 1);
  }

  /**
   * The geometric mean of a ratio, in which runs with a like heap and as many collections count
   * most.
   */
  static double correction(
      List<Anchor> anchors, long heapBytes, Outcome outcome, ToDoubleFunction<Anchor> ratio) {
    double weights = 0;
    double sum = 0;
    for (Anchor anchor : anchors) {
      double distance =
          apart(heapBytes, anchor.heapBytes)
              + apart(
                  outcome.counts().youngCollections() + 1,
                  anchor.outcome.counts().youngCollections() + 1);
      double weight = StrictMath.pow(1 + distance, -NEARNESS);
      weights += weight;
      sum += weight * StrictMath.log(ratio.applyAsDouble(anchor));
    }
    return weights == 0 ? 1 : StrictMath.exp(sum / weights);
  }

  private static double apart(long one, long other) {
    return Math.abs(StrictMath.log((double) one / (double) other));
  }
}
