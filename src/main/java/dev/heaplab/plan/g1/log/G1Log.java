package dev.heaplab.plan.g1.log;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.hotspot.log.write.LogLines;
import dev.heaplab.plan.g1.policy.PauseKind;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.settings.Spelling;
import java.util.List;

/** The lines that HotSpot's G1 writes. The constants name what a record notes for them. */
public final class G1Log implements LogFormat {
  /** The kind of a cycle's record, which has its remark and its cleanup. */
  public static final String MARKING = "marking";

  public static final String REGION_BYTES = "regionBytes";
  public static final String EDEN_TARGET = "edenTargetRegions";
  public static final String SURVIVOR_LIMIT = "survivorLimitRegions";
  public static final String FAILED_REGIONS = "failedRegions";
  public static final String UNDONE = "undoneCycles";

  public static final List<RegionKind> KINDS =
      List.of(RegionKind.EDEN, RegionKind.SURVIVOR, RegionKind.OLD, RegionKind.HUMONGOUS);

  public static String regionsBefore(RegionKind kind) {
    return Spelling.of(kind) + "RegionsBefore";
  }

  @Override
  public String collectorName() {
    return "G1";
  }

  @Override
  public void write(CollectionRecord record, LogLines lines) {
    if (record.kind().equals(MARKING)) {
      writeCycle(record, lines);
      return;
    }
    CollectionRecord.Pause pause = record.timing().pauses().getFirst();
    String title = title(record);
    lines.startPause(pause, title);
    for (RegionKind kind : KINDS) {
      String name = kind.name().charAt(0) + Spelling.of(kind).substring(1);
      long after = record.change(kind.space()).capacityBytes() / noted(record, REGION_BYTES);
      lines.add(
          pause.endMillis(),
          "gc,heap",
          name
              + " regions: "
              + noted(record, regionsBefore(kind))
              + "->"
              + after
              + bound(record, kind));
    }
    if (noted(record, FAILED_REGIONS) > 0) {
      // As up to JDK 20. GCToolKit loses the duration of a pause with the newer JDKs' suffix.
      lines.add(pause.endMillis(), "gc", "To-space exhausted");
    }
    lines.endPause(pause, title, occupancy(record));
  }

  private static String title(CollectionRecord record) {
    boolean full = record.is(CollectionKind.FULL);
    String cause =
        switch (record.cause()) {
          case REQUESTED -> "System.gc()";
          case METADATA -> "Metadata GC Threshold";
          case HUMONGOUS_ALLOCATION -> "G1 Humongous Allocation";
          default -> full ? "G1 Compaction Pause" : "G1 Evacuation Pause";
        };
    String kind =
        full
            ? "Full"
            : "Young ("
                + Spelling.constant("variant", record.variant(), PauseKind.class).title
                + ")";
    return "Pause " + kind + " (" + cause + ")";
  }

  private static String bound(CollectionRecord record, RegionKind kind) {
    return switch (kind) {
      case EDEN -> "(" + noted(record, EDEN_TARGET) + ")";
      case SURVIVOR -> "(" + noted(record, SURVIVOR_LIMIT) + ")";
      default -> "";
    };
  }

  /** Its lines stand together at its end, although pauses may have come between them. */
  private static void writeCycle(CollectionRecord record, LogLines lines) {
    CollectionRecord.Pause remark = record.timing().pauses().getFirst();
    CollectionRecord.Pause cleanup = record.timing().pauses().getLast();
    CollectionRecord.SpaceChange heap = occupancy(record);
    lines.add(remark.startMillis(), "gc", "Concurrent Mark Cycle");
    lines.startPause(remark, "Pause Remark");
    lines.endPause(remark, "Pause Remark", heap);
    lines.startPause(cleanup, "Pause Cleanup");
    lines.endPause(cleanup, "Pause Cleanup", heap.from(heap.afterBytes(), heap.afterBytes()));
    double millis =
        record.timing().phases().stream().mapToDouble(CollectionRecord.Phase::millis).sum();
    lines.add(cleanup.endMillis(), "gc", "Concurrent Mark Cycle " + LogLines.millis(millis));
  }

  /** HotSpot counts humongous regions whole. */
  static CollectionRecord.SpaceChange occupancy(CollectionRecord record) {
    CollectionRecord.SpaceChange others =
        record.change(
            RegionKind.EDEN.space(),
            RegionKind.SURVIVOR.space(),
            RegionKind.OLD.space(),
            RegionKind.FREE.space());
    long humongousAfter = record.change(RegionKind.HUMONGOUS.space()).capacityBytes();
    long humongousBefore =
        noted(record, regionsBefore(RegionKind.HUMONGOUS)) * noted(record, REGION_BYTES);
    return new CollectionRecord.SpaceChange(
        "heap",
        record.committedBytes(),
        record.committedBytes(),
        others.beforeBytes() + humongousBefore,
        others.afterBytes() + humongousAfter);
  }

  static long noted(CollectionRecord record, String name) {
    return record.work().getOrDefault(name, 0L);
  }
}
