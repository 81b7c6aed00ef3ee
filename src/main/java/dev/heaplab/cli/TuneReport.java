package dev.heaplab.cli;

import dev.heaplab.hotspot.log.price.Estimate;
import dev.heaplab.tuning.search.Advice;
import dev.heaplab.tuning.search.Aim;
import dev.heaplab.tuning.search.Prospect;
import dev.heaplab.tuning.validation.Validation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tuning's result, as {@code --report} writes it.
 *
 * @param jvmFlags the heap and collector flags to use: the present ones for {@code keep}
 * @param heapBytes their maximum
 * @param headroomPercent how much more live data they stand in the replay, at least
 * @param replay how the replay compares with the program's own log; null if that has no pause
 * @param curve the predicted pauses of the chosen collector in other heaps
 * @param runs how often the program was started
 */
record TuneReport(
    Advice.Verdict verdict,
    String jvmFlags,
    long heapBytes,
    @Nullable Long memoryLimitBytes,
    Figures before,
    Figures after,
    String reason,
    int headroomPercent,
    List<String> warnings,
    Aim aim,
    List<String> command,
    String presentFlags,
    long presentHeapBytes,
    long maxLiveBytes,
    Validation.@Nullable Verdict replay,
    List<Tried> trials,
    List<Prospect> curve,
    int settingsSimulated,
    int runs,
    long tuningMillis) {

  /**
   * A setting that was run on the JVM.
   *
   * @param measured null if no run of it came to its end
   * @param objection why it could not be recommended
   */
  record Tried(
      String jvmFlags,
      long heapBytes,
      Estimate predictedPauseMillis,
      @Nullable Figures measured,
      @Nullable String objection) {
    static Tried of(Trial trial, Judge judge) {
      return new Tried(
          trial.flags(),
          trial.prospect().heapBytes(),
          trial.prospect().pauseMillis(),
          trial.runs().isEmpty() ? null : trial.median(),
          judge.objection(trial).orElse(null));
    }
  }

  boolean changes() {
    return verdict == Advice.Verdict.CHANGE;
  }
}
