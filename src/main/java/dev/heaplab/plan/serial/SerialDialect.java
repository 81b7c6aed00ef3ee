package dev.heaplab.plan.serial;

import static dev.heaplab.hotspot.log.price.PauseType.FULL;
import static dev.heaplab.plan.serial.SerialPlan.EDEN;
import static dev.heaplab.plan.serial.SerialPlan.FROM;
import static dev.heaplab.plan.serial.SerialPlan.OLD;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.read.Pause;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The logs of HotSpot's Serial collector. */
public final class SerialDialect implements Dialect {
  /** Serial follows one reference at a time, and so waits for every cache miss. */
  private static final PauseType YOUNG = PauseType.young(0.15);

  @Override
  public String name() {
    return "serial";
  }

  @Override
  public String collectorName() {
    return "Serial";
  }

  @Override
  public String jvmFlag() {
    return "UseSerialGC";
  }

  @Override
  public List<PauseType> kinds() {
    return List.of(YOUNG, FULL);
  }

  @Override
  public Evidence evidence(LogLine line) {
    if (line.begins("DefNew: ") || line.begins("Tenured: ")) {
      return Evidence.CERTAIN;
    }
    // Parallel and CMS write the same.
    return line.begins("Pause Young (Allocation Failure)") ? Evidence.LIKELY : Evidence.NONE;
  }

  @Override
  public Reading begin(@Nullable Long regionBytes) {
    return new SerialReading();
  }

  @Override
  public Optional<Effort> effort(Pause pause, @Nullable Long regionBytes) {
    if (pause.kind().equals(FULL.name())) {
      return Optional.of(Effort.of(FULL, pause.beforeBytes(), pause.afterBytes()));
    }
    return pause.youngBeforeBytes() == null
            || pause.survivorBytes() == null
            || pause.promotedBytes() == null
        ? Optional.empty()
        : Optional.of(
            Effort.of(
                YOUNG, pause.youngBeforeBytes(), pause.survivorBytes(), pause.promotedBytes()));
  }

  @Override
  public List<Effort> effort(CollectionRecord record) {
    if (record.is(CollectionKind.FULL)) {
      CollectionRecord.SpaceChange heap = record.change(OLD, EDEN, FROM);
      return List.of(Effort.of(FULL, heap.beforeBytes(), heap.afterBytes()));
    }
    // A collection that fails counts nothing as copied, but has filled the spaces all the same.
    CollectionRecord.SpaceChange old = record.change(OLD);
    return List.of(
        Effort.of(
            YOUNG,
            record.change(EDEN, FROM).beforeBytes(),
            record.change(FROM).afterBytes(),
            old.afterBytes() - old.beforeBytes()));
  }
}
