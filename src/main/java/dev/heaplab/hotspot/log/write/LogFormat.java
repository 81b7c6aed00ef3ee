package dev.heaplab.hotspot.log.write;

import dev.heaplab.heap.stats.CollectionRecord;

/** How a plan's collections read in HotSpot's log, so that log viewers can open it. */
public interface LogFormat {
  /** Begins the line that keeps a simulated run's log from passing for a JVM's. */
  String SIMULATED = "Simulated by HeapLab";

  /** The collector as the log's first line names it, such as {@code Serial}. */
  String collectorName();

  void write(CollectionRecord record, LogLines lines);

  default String header() {
    return LogLines.line(0, "gc", "Using " + collectorName())
        + LogLines.line(
            0, "gc,init", SIMULATED + ": the times are the simulator's own, and predict no JVM's");
  }

  default String format(CollectionRecord record) {
    LogLines lines = new LogLines(record.index());
    write(record, lines);
    return lines.toString();
  }
}
