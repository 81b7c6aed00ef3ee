package dev.heaplab.cli;

import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.input.InputFile;
import dev.heaplab.tuning.price.GcLog;

/**
 * One run of the program that came to its end, or to the stop time.
 *
 * @param peakResidentBytes of the JVM that wrote the log; 0 if this system does not tell
 */
record RealRun(InputFile file, GcLog log, double elapsedMillis, long peakResidentBytes) {
  LogSurvey survey() {
    return log.survey();
  }

  /**
   * For runs that are stopped by the clock: how many times as long as another this one took to
   * allocate the same.
   *
   * @param sizeRatio of this run's objects to the other's
   */
  double slowdown(RealRun other, double sizeRatio) {
    MutatorTime curve = other.survey().digest().mutatorTime();
    Double throughput = other.survey().throughput();
    Double own = survey().elapsedMillis();
    if (curve == null
        || throughput == null
        || own == null
        || survey().allocatedBytes() == 0
        || equals(other)) {
      return 1;
    }
    return own
        * throughput
        / curve.millisAt((long) ((double) survey().allocatedBytes() / sizeRatio));
  }
}
