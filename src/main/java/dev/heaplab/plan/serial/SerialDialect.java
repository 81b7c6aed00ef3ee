package dev.heaplab.plan.serial;

import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.hotspot.log.read.GenerationalDialect;
import dev.heaplab.hotspot.log.read.LogLine;
import java.util.List;

/** The logs of HotSpot's Serial collector. */
public final class SerialDialect extends GenerationalDialect {
  /** Serial follows one reference at a time, and so waits for every cache miss. */
  static final PauseType YOUNG = PauseType.young(1.8, 0.15);

  static final PauseType FULL = PauseType.full(2.8);

  public SerialDialect() {
    super(new Terms("DefNew: ", List.of("Tenured: "), 64 << 10, 10, true), YOUNG, FULL);
  }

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
  public List<Flag> flags() {
    return List.of(Flag.SURVIVOR_RATIO, Flag.TARGET_SURVIVOR_RATIO);
  }

  @Override
  public Evidence evidence(LogLine line) {
    // Parallel and CMS write the same.
    return line.begins("Pause Young (Allocation Failure)") ? Evidence.LIKELY : super.evidence(line);
  }
}
