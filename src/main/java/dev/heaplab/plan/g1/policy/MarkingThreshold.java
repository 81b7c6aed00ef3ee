package dev.heaplab.plan.g1.policy;

import dev.heaplab.plan.g1.G1Settings;
import dev.heaplab.plan.shared.Prediction;

/**
 * The initiating heap occupancy (IHOP): how much may be old before marking must begin. The adaptive
 * one leaves room for what becomes old during a cycle. Its clock is the bytes allocated.
 */
final class MarkingThreshold {
  private static final int SAMPLES_NEEDED = 3;

  private final G1Settings settings;

  /** From a concurrent start to the first mixed pause. */
  private final Prediction cycleLength = new Prediction();

  /** Bytes that become old for each that is allocated. */
  private final Prediction growthRate = new Prediction();

  private long youngBytes;
  private long cycleStartedAt;
  private long lastPauseAt;
  private long oldBytesAtLastPause;

  MarkingThreshold(G1Settings settings) {
    this.settings = settings;
  }

  long bytes(long committedBytes) {
    if (!settings.adaptiveThreshold() || cycleLength.samples() < SAMPLES_NEEDED) {
      return committedBytes * settings.initiatingPercent() / 100;
    }
    int unwasted = 100 - settings.mixed().wastePercent();
    long usableBytes =
        Math.min(
                settings.heapBytes() * Math.max(0, unwasted - settings.reservePercent()),
                committedBytes * unwasted)
            / 100;
    return Math.max(
        0, usableBytes - (long) (cycleLength.value() * growthRate.value()) - youngBytes);
  }

  /** Learns from the end of a pause. Only one that collects no old region shows how old grows. */
  void pauseEnded(long now, long oldBytes, long youngTargetBytes, boolean youngOnly) {
    if (youngOnly && now > lastPauseAt) {
      growthRate.sample((double) Math.max(0, oldBytes - oldBytesAtLastPause) / (now - lastPauseAt));
      youngBytes = youngTargetBytes;
    }
    lastPauseAt = now;
    oldBytesAtLastPause = oldBytes;
  }

  /** What remark frees must not hide the growth around it. */
  void freed(long bytes) {
    oldBytesAtLastPause -= bytes;
  }

  void cycleStarted(long now) {
    cycleStartedAt = now;
  }

  void firstMixedPause(long now) {
    cycleLength.sample((double) (now - cycleStartedAt));
  }
}
