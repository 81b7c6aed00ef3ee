package dev.heaplab.plan.serial;

import static dev.heaplab.plan.shared.generations.Generations.EDEN;
import static dev.heaplab.plan.shared.generations.Generations.FROM;
import static dev.heaplab.plan.shared.generations.Generations.OLD;

import dev.heaplab.heap.stats.Cause;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.hotspot.log.write.LogLines;

/** The lines that HotSpot's Serial collector writes. */
final class SerialLog implements LogFormat {
  private static final int KIB_SHIFT = 10;

  @Override
  public String collectorName() {
    return "Serial";
  }

  @Override
  public void write(CollectionRecord record, LogLines lines) {
    CollectionRecord.Pause pause = record.timing().pauses().getFirst();
    String title =
        (record.is(CollectionKind.YOUNG) ? "Pause Young" : "Pause Full")
            + (record.cause() == Cause.REQUESTED ? " (System.gc())" : " (Allocation Failure)");
    lines.startPause(pause, title);
    if (record.promotionFailed()) {
      lines.add(pause.endMillis(), "gc,promotion", "Promotion failed");
    }
    lines.add(
        pause.endMillis(),
        "gc,heap",
        "DefNew: %s Eden: %s From: %s"
            .formatted(
                sizes(record.change(EDEN, FROM)),
                sizes(record.change(EDEN)),
                sizes(record.change(FROM))));
    lines.add(pause.endMillis(), "gc,heap", "Tenured: " + sizes(record.change(OLD)));
    lines.endPause(pause, title, record.change(OLD, EDEN, FROM));
  }

  private static String sizes(CollectionRecord.SpaceChange space) {
    String capacity = "K(" + (space.capacityBytes() >> KIB_SHIFT) + "K)";
    return (space.beforeBytes() >> KIB_SHIFT)
        + capacity
        + "->"
        + (space.afterBytes() >> KIB_SHIFT)
        + capacity;
  }
}
