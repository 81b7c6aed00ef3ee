package dev.heaplab.tuning.search;

import dev.heaplab.plan.HeapConfig;
import java.util.Comparator;
import java.util.List;

/**
 * What a setting may not pass.
 *
 * @param heapBytes the present maximum, or less if more is of no use
 * @param initialBytes the present initial heap
 * @param pauseMillis the most time in all pauses and in marking
 */
record Limits(
    Aim aim, List<Prospect> setbacks, long heapBytes, long initialBytes, double pauseMillis) {
  /**
   * A search aims this far inside the allowance, since a real run scatters, and each pause also
   * costs time that no log shows.
   */
  private static final double SHARE_OF_ALLOWANCE = 0.5;

  /** How steeply a cost rises beyond a limit, which leads a search back within it. */
  private static final double STEEPNESS = 3;

  private static final double STEP_BACK = 1.3;

  static Limits of(Study study, Prospect present) {
    Aim aim = study.aim();
    HeapConfig heap = study.heap(study.present());
    double pauseMillis =
        !present.ran() || (aim.goal() == Goal.PAUSES)
            ? Double.POSITIVE_INFINITY
            : costMillis(present) + SHARE_OF_ALLOWANCE * aim.extraMillis(study.runMillis());
    return new Limits(
        aim,
        study.setbacks(),
        study.largestUsefulHeapBytes(),
        heap.blueprint().heap().initialBytes(),
        pauseMillis);
  }

  boolean areKeptBy(Prospect prospect) {
    return prospect.ran()
        && setbacks.stream().noneMatch(setback -> isAsBad(prospect, setback))
        && prospect.heapBytes() <= heapBytes
        && costMillis(prospect) <= pauseMillis
        && aim.allowsLongest(prospect.maxPauseMillis().millis());
  }

  /**
   * The replay was too hopeful of a heap that did not hold, and is so of any that is not well above
   * it.
   */
  private boolean isAsBad(Prospect prospect, Prospect setback) {
    return aim.goal() == Goal.MEMORY
        ? (double) prospect.heapBytes() < STEP_BACK * (double) setback.heapBytes()
        : prospect.jvmFlags().equals(setback.jvmFlags());
  }

  /** Marking beside the program slows it too, and in a tight heap hardly ever stops. */
  private static double costMillis(Prospect prospect) {
    return prospect.pauseMillis().millis() + (double) prospect.counts().markingMillis();
  }

  /** What is to be least among settings with one heap size. */
  double cost(Prospect prospect) {
    double total = prospect.pauseMillis().millis();
    double longest = prospect.maxPauseMillis().millis();
    double excess = aim.maxPauseMillis() == null ? 1 : Math.max(1, longest / aim.maxPauseMillis());
    if (aim.goal() == Goal.LATENCY) {
      excess *= Math.max(1, total / Math.max(1, pauseMillis));
    }
    return (aim.goal() == Goal.LATENCY ? longest : total) * StrictMath.pow(excess, STEEPNESS);
  }

  /** The order of a ranking. */
  Comparator<Prospect> order() {
    return Comparator.<Prospect>comparingDouble(
            each ->
                aim.figure(
                    each.pauseMillis().millis(), each.maxPauseMillis().millis(), each.heapBytes()))
        .thenComparingDouble(each -> each.pauseMillis().millis())
        .thenComparingLong(Prospect::heapBytes);
  }
}
