package dev.heaplab.hotspot.log.read;

import dev.heaplab.heap.stats.CollectionRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The line that ends a pause, such as {@code Pause Young (Normal) (G1 Evacuation Pause)
 * 65M->5M(512M) 14.032ms}.
 *
 * @param name {@code Young}
 * @param remarks what stands in each pair of parentheses after that
 */
public record PauseLine(
    LogLine line,
    String title,
    String name,
    List<String> remarks,
    long beforeBytes,
    long afterBytes,
    long capacityBytes,
    double millis) {

  /** What a dialect adds from the lines before. */
  public record Spaces(
      @Nullable Long youngBeforeBytes,
      @Nullable Long survivorBytes,
      @Nullable Long promotedBytes,
      @Nullable Long oldBytes) {
    public static final Spaces UNKNOWN = new Spaces(null, null, null, null);
  }

  public Pause as(String kind, @Nullable String cause, Pause.Outcome outcome, Spaces spaces) {
    Double end = line.millis();
    return new Pause(
        line.number(),
        line.gcId(),
        kind,
        title,
        cause,
        outcome,
        end == null ? null : Math.max(0, Math.rint((end - millis) * 1e3) / 1e3),
        millis,
        beforeBytes,
        afterBytes,
        capacityBytes,
        spaces.youngBeforeBytes,
        spaces.survivorBytes,
        spaces.promotedBytes,
        spaces.oldBytes);
  }

  /** The line that a JVM would end a simulated pause with. Its sizes are in whole MiB. */
  public static PauseLine of(
      CollectionRecord record,
      CollectionRecord.Pause pause,
      String name,
      CollectionRecord.SpaceChange heap) {
    long wholeMiB = -1L << 20;
    return new PauseLine(
        new LogLine("", record.index(), 0, 0, record.index(), 0),
        "Pause " + name,
        name,
        List.of(),
        heap.beforeBytes() & wholeMiB,
        heap.afterBytes() & wholeMiB,
        heap.capacityBytes() & wholeMiB,
        pause.millis());
  }
}
