package dev.heaplab.plan.g1;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.SideTable;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.g1.log.G1Log;
import dev.heaplab.plan.g1.races.SnapshotScenario;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.scenario.Scenario;
import dev.heaplab.plan.shared.Forwarding;
import dev.heaplab.settings.Setting;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Describes the {@code g1} collector. */
public final class G1Plan implements Plan {
  public static final BarrierKind SNAPSHOT =
      new BarrierKind("snapshot", SnapshotBarrier.class, true, null);

  @Override
  public String name() {
    return "g1";
  }

  @Override
  public String title() {
    return "G1";
  }

  @Override
  public String summary() {
    return "HotSpot's G1: equal regions, marking from a snapshot, and mixed collections.";
  }

  @Override
  public Optional<String> jvmFlag() {
    return Optional.of("UseG1GC");
  }

  @Override
  public List<Setting<?>> settings() {
    return G1Flags.DECLARED;
  }

  @Override
  public Blueprint configure(Resolver settings, HeapSizes sizes, int cardSize) {
    return G1Flags.resolve(settings, sizes, cardSize).blueprint();
  }

  @Override
  public long alignmentBytes() {
    return G1Flags.MAX_DEFAULT_REGION_BYTES;
  }

  @Override
  public List<BarrierKind> barriers() {
    return List.of(SNAPSHOT);
  }

  @Override
  public List<SpaceKind> spaces() {
    return Stream.of(RegionKind.values()).map(RegionKind::space).toList();
  }

  @Override
  public List<SideTable> sideTables() {
    return List.of(Forwarding.TABLE);
  }

  @Override
  public List<Counter> counters() {
    return G1Counters.ALL;
  }

  @Override
  public LogFormat log() {
    return new G1Log();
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
    return Stream.of(SnapshotScenario.values()).map(SnapshotScenario::declare).toList();
  }
}
