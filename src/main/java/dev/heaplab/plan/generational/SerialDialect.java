package dev.heaplab.plan.generational;

import static dev.heaplab.gclog.price.PauseType.FULL;
import static dev.heaplab.plan.generational.GenerationalPlan.EDEN;
import static dev.heaplab.plan.generational.GenerationalPlan.FROM;
import static dev.heaplab.plan.generational.GenerationalPlan.OLD;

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
