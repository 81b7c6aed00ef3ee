package dev.heaplab.plan.shared.generations;

import static dev.heaplab.plan.shared.generations.Generations.EDEN;
import static dev.heaplab.plan.shared.generations.Generations.FROM;
import static dev.heaplab.plan.shared.generations.Generations.OLD;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.hotspot.log.write.LogLines;
import java.util.Locale;

/** The lines that Serial and Parallel write, each with its own names for the generations. */
public record GenerationalLog(String collectorName, String youngName, String oldName)
    implements LogFormat {
  private static final int KIB_SHIFT = 10;

  @Override
  public void write(CollectionRecord record, LogLines lines) {
    CollectionRecord.Pause pause = record.timing().pauses().getFirst();
    String cause =
        switch (record.cause()) {
          case REQUESTED -> "System.gc()";
          case METADATA -> "Metadata GC Threshold";
          default -> "Allocation Failure";
        };
    String title =
        "Pause " + (record.is(CollectionKind.YOUNG) ? "Young" : "Full") + " (" + cause + ")";
    lines.startPause(pause, title);
    if (record.promotionFailed()) {
      lines.add(pause.endMillis(), "gc,promotion", "Promotion failed");
    }
    lines.add(
        pause.endMillis(),
        "gc,heap",
        "%s: %s Eden: %s From: %s"
            .formatted(
                youngName,
                sizes(record.change(EDEN, FROM)),
                sizes(record.change(EDEN)),
                sizes(record.change(FROM))));
    lines.add(pause.endMillis(), "gc,heap", oldName + ": " + sizes(record.change(OLD)));
    lines.endPause(pause, title, record.change(OLD, EDEN, FROM));
  }

  private static String sizes(CollectionRecord.SpaceChange space) {
    return String.format(
        Locale.ROOT,
        "%dK(%dK)->%dK(%dK)",
        space.beforeBytes() >> KIB_SHIFT,
        space.capacityBeforeBytes() >> KIB_SHIFT,
        space.afterBytes() >> KIB_SHIFT,
        space.capacityBytes() >> KIB_SHIFT);
  }
}
