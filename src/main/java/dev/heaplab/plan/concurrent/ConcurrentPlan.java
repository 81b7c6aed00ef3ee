package dev.heaplab.plan.concurrent;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.heap.stats.SpaceRole;
import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.scenario.Scenario;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.ValueType;
import java.util.List;
import java.util.stream.Stream;

/** Describes the {@code concurrent} collector. */
public final class ConcurrentPlan implements Plan {
  static final SpaceKind HEAP =
      new SpaceKind("heap", SpaceRole.STICKY, "All objects. Those that a cycle has marked are old");

  private static final Setting<Long> YOUNG_SIZE =
      Setting.derived(
          "youngSize", ValueType.SIZE, "a third", "The bytes allocated between young cycles");

  private static final int PAGE_BYTES = 4096;

  private record Settings(long youngBytes) {}

  @Override
  public String name() {
    return "concurrent";
  }

  @Override
  public String title() {
    return "the concurrent collector";
  }

  @Override
  public String summary() {
    return "After JavaScriptCore's Riptide: non-moving mark-sweep that marks beside the mutators.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(YOUNG_SIZE);
  }

  @Override
  public Blueprint configure(Resolver settings, HeapSizes sizes, int cardSize) {
    long heapBytes = Refs.alignUp(sizes.maxBytes(), PAGE_BYTES);
    long youngBytes =
        settings.get(YOUNG_SIZE.range(1, heapBytes), () -> youngBytes(settings.flags(), heapBytes));
    return new Blueprint(
        Extent.fixed(heapBytes),
        new Settings(youngBytes),
        parts -> new ConcurrentCollector(parts, youngBytes));
  }

  /** No JVM has this collector, so flags only lend it their largest young generation. */
  private static long youngBytes(JvmFlags flags, long heapBytes) {
    long bytes =
        flags
            .number("MaxNewSize")
            .or(() -> flags.number("NewSize"))
            .orElseGet(
                () -> heapBytes / (Math.min(flags.number("NewRatio").orElse(2L), heapBytes) + 1));
    return Math.clamp(bytes, 1, heapBytes);
  }

  @Override
  public List<BarrierKind> barriers() {
    return List.of(BarrierKind.CELL_STATE, BarrierKind.CARD, BarrierKind.CONDITIONAL_CARD);
  }

  @Override
  public List<SpaceKind> spaces() {
    return List.of(HEAP);
  }

  @Override
  public LogFormat log() {
    return new CmsLog();
  }

  @Override
  public boolean marksConcurrently() {
    return true;
  }

  @Override
  public List<Site> sites() {
    return List.of(
        Site.REFERENCE_STORE,
        Site.REFERENCE_LOAD,
        Site.BARRIER_FENCE,
        Site.MARKER_FENCE,
        Site.STATE_STORE,
        Site.STATE_LOAD,
        Site.CARD_STORE,
        Site.CARD_LOAD,
        Site.BOT_STORE,
        Site.BOT_LOAD,
        Site.MARK_CAS,
        Site.MARK_CAS_FAILURE);
  }

  @Override
  public List<Scenario> scenarios() {
    return Stream.of(CycleScenario.values()).map(CycleScenario::declare).toList();
  }
}
