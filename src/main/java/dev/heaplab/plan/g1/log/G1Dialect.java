package dev.heaplab.plan.g1.log;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.read.Pause;
import dev.heaplab.plan.g1.G1Counters;
import dev.heaplab.plan.g1.regions.RegionKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The logs of HotSpot's G1. */
public final class G1Dialect implements Dialect {
  /** G1 prefetches the objects in its queues, which hides most cache misses. */
  public static final PauseType YOUNG = PauseType.young(1.9, 0.05);

  public static final PauseType FULL = PauseType.full(2.8);

  /** A log does not show how much of old a mixed pause copied, so that is in the fixed cost. */
  public static final PauseType MIXED =
      PauseType.of("mixed", "survivor", 4 << 20, 1.9, YOUNG.name());

  /** These two mostly depend on classes, references and threads, which no setting changes. */
  public static final PauseType REMARK = PauseType.of("remark", "used", 4L << 30, 2.0 / 4096, null);

  public static final PauseType CLEANUP =
      PauseType.of("cleanup", "used", 4L << 30, 0.06 / 4096, null);

  @Override
  public String name() {
    return "g1";
  }

  @Override
  public String collectorName() {
    return "G1";
  }

  @Override
  public String jvmFlag() {
    return "UseG1GC";
  }

  @Override
  public List<PauseType> kinds() {
    return List.of(YOUNG, MIXED, FULL, REMARK, CLEANUP);
  }

  @Override
  public List<Flag> flags() {
    return List.of(
        Flag.SURVIVOR_RATIO,
        Flag.TARGET_SURVIVOR_RATIO,
        G1Phases.PAUSE_GOAL,
        Flag.number("initiatingHeapOccupancyPercent", "InitiatingHeapOccupancyPercent", 45L),
        Flag.number("reservePercent", "G1ReservePercent", 10L));
  }

  @Override
  public Evidence evidence(LogLine line) {
    boolean own =
        line.begins("Eden regions: ")
            || line.begins("Old regions: ")
            || line.begins("Pause Cleanup")
            || line.begins("Concurrent Mark Cycle")
            || (line.begins("Pause ") && line.text().contains("(G1 "))
            || (line.begins("Pause Young (") && line.text().contains(") ("));
    return own ? Evidence.CERTAIN : Evidence.NONE;
  }

  @Override
  public Reading begin(@Nullable Long regionBytes) {
    return new G1Reading(regionBytes);
  }

  @Override
  public Optional<Effort> effort(Pause pause, @Nullable Long regionBytes) {
    for (PauseType kind : List.of(FULL, REMARK, CLEANUP)) {
      if (pause.kind().equals(kind.name())) {
        return Optional.of(Effort.of(kind, pause.beforeBytes(), pause.afterBytes()));
      }
    }
    Long spanBytes = pause.youngBeforeBytes();
    if (spanBytes == null || pause.survivorBytes() == null || regionBytes == null) {
      return Optional.empty();
    }
    // The log counts whole regions, of which the last is half empty on average.
    long survivorBytes = Math.max(0, pause.survivorBytes() - regionBytes / 2);
    return Optional.of(
        pause.promotedBytes() == null
            ? Effort.of(MIXED, spanBytes, survivorBytes)
            : Effort.of(YOUNG, spanBytes, survivorBytes, pause.promotedBytes()));
  }

  @Override
  public List<Effort> effort(CollectionRecord record) {
    if (!record.is(CollectionKind.YOUNG)) {
      CollectionRecord.SpaceChange heap =
          record.change(
              Stream.of(RegionKind.values()).map(RegionKind::space).toArray(SpaceKind[]::new));
      return (record.is(CollectionKind.FULL) ? Stream.of(FULL) : Stream.of(REMARK, CLEANUP))
          .map(type -> Effort.of(type, heap.beforeBytes(), heap.afterBytes()))
          .toList();
    }
    long spanBytes =
        record.change(RegionKind.EDEN.space(), RegionKind.SURVIVOR.space()).beforeBytes();
    long survivorBytes = record.change(RegionKind.SURVIVOR.space()).afterBytes();
    Effort young =
        Effort.of(YOUNG, spanBytes, survivorBytes, record.work(G1Counters.COPIED_TO_OLD_BYTES))
            .scanning(record.work(Counter.CARDS_SCANNED));
    return List.of(
        MIXED.name().equals(record.variant())
            ? new Effort(MIXED, spanBytes, List.of(survivorBytes), young.scannedCards(), young)
            : young);
  }
}
