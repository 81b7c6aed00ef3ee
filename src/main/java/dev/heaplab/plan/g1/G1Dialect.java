package dev.heaplab.plan.g1;

import static dev.heaplab.gclog.price.PauseType.FULL;
import static dev.heaplab.gclog.price.PauseType.YOUNG;

import dev.heaplab.gclog.price.Effort;
import dev.heaplab.gclog.price.PauseType;
import dev.heaplab.gclog.read.Dialect;
import dev.heaplab.gclog.read.LogLine;
import dev.heaplab.gclog.read.Pause;
import dev.heaplab.stats.CollectionKind;
import dev.heaplab.stats.CollectionRecord;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The logs of HotSpot's G1. */
public final class G1Dialect implements Dialect {
  /** A log does not show how much of old a mixed pause copied, so that is in the fixed cost. */
  static final PauseType MIXED = new PauseType("mixed", List.of("survivor"), 4 << 20, YOUNG);

  /** These two mostly depend on classes, references and threads, which no setting changes. */
  static final PauseType REMARK = new PauseType("remark", List.of("used"), 4L << 30, null);

  static final PauseType CLEANUP = new PauseType("cleanup", List.of("used"), 4L << 30, null);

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
        return Optional.of(Effort.of(kind, pause.afterBytes()));
      }
    }
    if (pause.survivorBytes() == null || regionBytes == null) {
      return Optional.empty();
    }
    // The log counts whole regions, of which the last is half empty on average.
    long survivorBytes = Math.max(0, pause.survivorBytes() - regionBytes / 2);
    return Optional.of(
        pause.promotedBytes() == null
            ? Effort.of(MIXED, survivorBytes)
            : Effort.of(YOUNG, survivorBytes, pause.promotedBytes()));
  }

  @Override
  public List<Effort> effort(CollectionRecord record) {
    long usedBytes =
        record.spaces().stream().mapToLong(CollectionRecord.SpaceChange::afterBytes).sum();
    if (record.kind().equals(G1Log.MARKING)) {
      return List.of(Effort.of(REMARK, usedBytes), Effort.of(CLEANUP, usedBytes));
    }
    if (record.is(CollectionKind.FULL)) {
      return List.of(Effort.of(FULL, usedBytes));
    }
    long survivorBytes = record.change(RegionKind.SURVIVOR.space()).afterBytes();
    Effort young = Effort.of(YOUNG, survivorBytes, record.work(G1Counters.COPIED_TO_OLD_BYTES));
    return List.of(
        MIXED.name().equals(record.variant())
            ? new Effort(MIXED, List.of(survivorBytes), young)
            : young);
  }
}
