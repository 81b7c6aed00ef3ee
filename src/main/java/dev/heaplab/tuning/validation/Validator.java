package dev.heaplab.tuning.validation;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.input.gclog.LogSurveyor;
import dev.heaplab.plan.Plan;
import dev.heaplab.tuning.price.GcLog;
import java.util.List;
import java.util.Map;

/** Takes a run's collections one by one, and then compares them with a log's. */
public final class Validator {
  private final GcLog log;
  private final LogFormat format;
  private final LogSurveyor surveyor;
  private long lines;

  /** Refuses a log of another collector, or without a pause, as the value of {@code field}. */
  public Validator(String field, GcLog log, Plan plan) {
    log.requireOf(plan, field);
    if (log.survey().allocatedBytes() == 0) {
      throw GcLog.refusal(field, log.name(), "has too few pauses to show any allocation");
    }
    this.log = log;
    format = plan.log();
    surveyor = new LogSurveyor(log.dialect());
    read(format.header());
  }

  public void add(CollectionRecord record) {
    read(format.format(record));
  }

  private void read(String text) {
    text.lines().forEach(line -> surveyor.read(LogLine.of(line, ++lines, 0)));
  }

  /**
   * Compares, once the run's last collection has been added.
   *
   * @param settings the run's heap, for what its log does not show
   * @param allocatedBytes the run's own count, for a run that never paused
   */
  public Validation finish(Map<String, Long> settings, long allocatedBytes) {
    return new Comparison(log.survey(), surveyor.survey(lines, List.of()), settings, allocatedBytes)
        .validation();
  }
}
