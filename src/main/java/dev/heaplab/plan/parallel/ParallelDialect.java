package dev.heaplab.plan.parallel;

import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.hotspot.log.read.GenerationalDialect;
import dev.heaplab.hotspot.log.read.LogLine;
import java.util.List;

/** The logs of HotSpot's Parallel collector. */
public final class ParallelDialect extends GenerationalDialect {
  /** Copying depth first keeps more of what it touches in the caches than Serial does. */
  static final PauseType YOUNG = PauseType.young(1.9, 0.1);

  static final PauseType FULL = PauseType.full(2.5);

  public ParallelDialect() {
    super(
        new Terms("PSYoungGen: ", List.of("ParOldGen: ", "PSOldGen: "), 512 << 10, 8, false),
        YOUNG,
        FULL);
  }

  @Override
  public String name() {
    return "parallel";
  }

  @Override
  public String collectorName() {
    return "Parallel";
  }

  @Override
  public String jvmFlag() {
    return "UseParallelGC";
  }

  @Override
  public List<Flag> flags() {
    return List.of(Flag.SURVIVOR_RATIO);
  }

  @Override
  public Evidence evidence(LogLine line) {
    return line.begins("Pause Full (Ergonomics)") ? Evidence.CERTAIN : super.evidence(line);
  }
}
