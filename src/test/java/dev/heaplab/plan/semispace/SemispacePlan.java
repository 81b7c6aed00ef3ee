package dev.heaplab.plan.semispace;

import dev.heaplab.heap.barrier.Barrier;
import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.barrier.MarkingPhase;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.heap.stats.SpaceRole;
import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.hotspot.log.write.LogLines;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.ValueType;
import java.util.List;

/**
 * The least that a collector must declare. This package and one line in the tests' {@code
 * META-INF/services} are all there is of it, and the rest of HeapLab works with it unchanged.
 */
public final class SemispacePlan implements Plan, LogFormat {
  static final SpaceKind FROM = new SpaceKind("from", SpaceRole.YOUNG, "All objects");
  static final SpaceKind TO = new SpaceKind("to", SpaceRole.YOUNG, "Room for their copies");
  static final Counter COPIED_OBJECTS =
      Counter.of("semispace.copiedObjects", "Objects copied")
          .metric("semispace_copied_objects")
          .work("copiedObjects");

  private static final Setting<Long> YOUNG_SIZE =
      Setting.derived(
          "youngSize", ValueType.SIZE, "all that fits", "The bytes allocated between collections");
  private static final Setting<Boolean> POISON =
      Setting.of("poison", ValueType.SWITCH, false, "Overwrite the space that is left");

  private record Settings(long youngBytes, boolean poison) {}

  /** Every collection traces everything, so there is nothing to remember. */
  public static final class PlainStore implements Barrier {
    public PlainStore(HeapTables heap) {}

    @Override
    public void write(
        Memory memory, Participant mutator, long holder, long slot, long cardAnchor, int value) {
      memory.storeInt(Site.REFERENCE_STORE, slot, value);
    }

    @Override
    public void setPhase(MarkingPhase phase) {}
  }

  @Override
  public String name() {
    return "semispace";
  }

  @Override
  public String title() {
    return "the semispace collector";
  }

  @Override
  public String summary() {
    return "Cheney's copying collector.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(YOUNG_SIZE, POISON);
  }

  @Override
  public Blueprint configure(Resolver settings, HeapSizes sizes, int cardSize) {
    long heapBytes = Refs.alignUp(sizes.maxBytes(), 2L * cardSize);
    long youngBytes = settings.get(YOUNG_SIZE.range(1, heapBytes), () -> heapBytes);
    boolean poison = settings.get(POISON);
    return new Blueprint(
        Extent.fixed(heapBytes),
        new Settings(youngBytes, poison),
        parts -> new SemispaceCollector(parts, youngBytes, poison));
  }

  @Override
  public List<BarrierKind> barriers() {
    return List.of(new BarrierKind("none", PlainStore.class, false, null));
  }

  @Override
  public List<SpaceKind> spaces() {
    return List.of(FROM, TO);
  }

  @Override
  public List<Counter> counters() {
    return List.of(COPIED_OBJECTS);
  }

  @Override
  public List<Site> sites() {
    return List.of(Site.REFERENCE_STORE, Site.REFERENCE_LOAD);
  }

  @Override
  public LogFormat log() {
    return this;
  }

  @Override
  public String collectorName() {
    return "Semispace";
  }

  @Override
  public void write(CollectionRecord record, LogLines lines) {
    lines.endPause(record.timing().pauses().getFirst(), "Pause Flip", record.change(FROM));
  }
}
