package dev.heaplab.tuning.search;

import dev.heaplab.settings.InvalidSettingException;
import org.jspecify.annotations.Nullable;

/**
 * A goal with its bounds.
 *
 * @param extraPausePercent how much more of the present run time may be spent in pauses
 * @param maxPauseMillis a bound on the longest pause, under any goal
 */
public record Aim(Goal goal, double extraPausePercent, @Nullable Double maxPauseMillis) {
  public static final double USUAL_EXTRA_PERCENT = 5;

  public Aim {
    if (!(extraPausePercent >= 0 && extraPausePercent <= 100)) {
      throw InvalidSettingException.mustBe("extraPausePercent", extraPausePercent, "from 0 to 100");
    }
    if (maxPauseMillis != null && !(maxPauseMillis > 0 && Double.isFinite(maxPauseMillis))) {
      throw InvalidSettingException.mustBe("maxPauseMillis", maxPauseMillis, "more than 0");
    }
  }

  public double extraMillis(double runMillis) {
    return runMillis * extraPausePercent / 100;
  }

  /** Of a setting's three figures, the one that is to be least. */
  public double figure(double pauseMillis, double longestMillis, long heapBytes) {
    return switch (goal) {
      case PAUSES -> pauseMillis;
      case LATENCY -> longestMillis;
      case MEMORY -> (double) heapBytes;
    };
  }

  public boolean allowsLongest(double millis) {
    return maxPauseMillis == null || millis <= maxPauseMillis;
  }
}
