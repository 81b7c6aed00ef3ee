package dev.heaplab.simulation;

import dev.heaplab.collector.Cause;
import dev.heaplab.collector.CollectionKind;
import dev.heaplab.collector.CollectionRecord;
import dev.heaplab.collector.CollectionRecord.Pause;
import dev.heaplab.collector.CollectionRecord.SpaceChange;
import java.util.List;
import java.util.Locale;

/**
 * Collection records in HotSpot's unified logging format, as {@code -Xlog:gc*} writes it, so that
 * log viewers can open them. A generational heap reads as the Serial collector. A concurrent one
 * reads as CMS, the HotSpot collector that had an initial mark and a remark.
 */
public final class GcLog {
  private static final int KIB = 10;
  private static final int MIB = 20;

  private final StringBuilder lines = new StringBuilder();
  private final CollectionRecord record;

  private GcLog(CollectionRecord record) {
    this.record = record;
  }

  /** The log's first line. */
  public static String header(CollectorKind collector) {
    return line(
        0,
        "gc",
        collector == CollectorKind.GENERATIONAL ? "Using Serial" : "Using Concurrent Mark Sweep");
  }

  /** The lines of one collection. */
  public static String format(CollectionRecord record) {
    GcLog log = new GcLog(record);
    if (record.freeSpace() == null) {
      log.serialPause();
    } else {
      log.concurrentCycle();
    }
    return log.lines.toString();
  }

  private void serialPause() {
    Pause pause = record.timing().pauses().getFirst();
    double end = pause.startMillis() + pause.millis();
    String kind = record.kind() == CollectionKind.YOUNG ? "Young" : "Full";
    String title =
        "Pause "
            + kind
            + (record.cause() == Cause.REQUESTED ? " (System.gc())" : " (Allocation Failure)");
    add(pause.startMillis(), "gc,start", title);
    if (record.promotionFailed()) {
      add(end, "gc,promotion", "Promotion failed");
    }
    add(
        end,
        "gc,heap",
        "DefNew: %s Eden: %s From: %s"
            .formatted(change("eden", "from"), change("eden"), change("from")));
    add(end, "gc,heap", "Tenured: " + change("old"));
    endPause(pause, title, sum("old", "eden", "from"));
  }

  private void concurrentCycle() {
    SpaceChange heap = sum("heap");
    List<Pause> pauses = record.timing().pauses();
    Pause remark = pauses.getLast();
    // A cycle that an earlier script began has only its last pause in this run.
    if (pauses.size() > 1) {
      Pause initial = pauses.getFirst();
      double markStart = initial.startMillis() + initial.millis();
      add(initial.startMillis(), "gc,start", "Pause Initial Mark");
      endPause(
          initial,
          "Pause Initial Mark",
          new SpaceChange("", heap.capacityBytes(), heap.beforeBytes(), heap.beforeBytes()));
      add(markStart, "gc", "Concurrent Mark");
      add(
          remark.startMillis(),
          "gc",
          "Concurrent Mark " + millis(remark.startMillis() - markStart));
      addCpu(remark.startMillis(), remark.startMillis() - markStart);
    }
    add(remark.startMillis(), "gc,start", "Pause Remark");
    long beforeSweep = heap.afterBytes() + record.work().reclaimedBytes();
    endPause(
        remark,
        "Pause Remark",
        new SpaceChange("", heap.capacityBytes(), beforeSweep, heap.afterBytes()));
  }

  private void endPause(Pause pause, String title, SpaceChange heap) {
    double end = pause.startMillis() + pause.millis();
    String sizes =
        (heap.beforeBytes() >> MIB)
            + "M->"
            + (heap.afterBytes() >> MIB)
            + "M("
            + (heap.capacityBytes() >> MIB)
            + "M)";
    add(end, "gc", title + " " + sizes + " " + millis(pause.millis()));
    addCpu(end, pause.millis());
  }

  /**
   * Parsers take this line as the end of an event. One thread works throughout, so user is real.
   */
  private void addCpu(double atMillis, double millis) {
    add(
        atMillis,
        "gc,cpu",
        String.format(Locale.ROOT, "User=%1$.2fs Sys=0.00s Real=%1$.2fs", millis / 1000));
  }

  private String change(String... names) {
    SpaceChange spaces = sum(names);
    String capacity = "K(" + (spaces.capacityBytes() >> KIB) + "K)";
    return (spaces.beforeBytes() >> KIB)
        + capacity
        + "->"
        + (spaces.afterBytes() >> KIB)
        + capacity;
  }

  private SpaceChange sum(String... names) {
    List<SpaceChange> spaces =
        record.spaces().stream().filter(space -> List.of(names).contains(space.name())).toList();
    return new SpaceChange(
        "",
        spaces.stream().mapToLong(SpaceChange::capacityBytes).sum(),
        spaces.stream().mapToLong(SpaceChange::beforeBytes).sum(),
        spaces.stream().mapToLong(SpaceChange::afterBytes).sum());
  }

  private void add(double atMillis, String tags, String message) {
    lines.append(line(atMillis, tags, "GC(" + record.index() + ") " + message));
  }

  private static String millis(double millis) {
    return String.format(Locale.ROOT, "%.3fms", millis);
  }

  private static String line(double atMillis, String tags, String message) {
    return String.format(Locale.ROOT, "[%.3fs][info][%-12s] %s", atMillis / 1000, tags, message)
        + "\n";
  }
}
