package dev.heaplab.tuning.validation;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.survey.LogSurveyor;
import dev.heaplab.plan.Plan;
import dev.heaplab.tuning.price.GcLog;
import java.util.Map;

/** Takes a run's collections one by one, and then compares them with a log's. */
public final class Validator {
  private final GcLog log;
  private final Map<String, Long> settings;
  private final LogSurveyor surveyor;

  /**
   * Refuses a log of another collector, or without a pause, as the value of {@code field}.
   *
   * @param settings the run's heap, with switches as 0 and 1
   */
  public Validator(String field, GcLog log, Plan plan, Map<String, Long> settings) {
    log.requireOf(plan, field);
    if (log.survey().allocatedBytes() == 0) {
      throw GcLog.refusal(field, log.name(), "has too few pauses to show any allocation");
    }
    this.log = log;
    this.settings = settings;
    surveyor = LogSurveyor.ofRun(log.dialect(), settings);
  }

  public void add(CollectionRecord record) {
    surveyor.add(record);
  }

  /**
   * Compares, once the run's last collection has been added.
   *
   * @param allocatedBytes the run's own count, for a run that never paused
   * @param flagsKnown whether the log is known to be of the run's flags, whatever it suggests
   */
  public Validation finish(long allocatedBytes, boolean flagsKnown) {
    return new Comparison(log.survey(), surveyor.survey(), settings, allocatedBytes)
        .validation(flagsKnown);
  }
}
