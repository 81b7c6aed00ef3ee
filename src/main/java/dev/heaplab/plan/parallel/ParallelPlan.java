package dev.heaplab.plan.parallel;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.SideTable;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.scenario.Scenario;
import dev.heaplab.plan.shared.Forwarding;
import dev.heaplab.plan.shared.generations.GenerationalCollector;
import dev.heaplab.plan.shared.generations.GenerationalLog;
import dev.heaplab.plan.shared.generations.Generations;
import dev.heaplab.settings.Setting;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Describes the {@code parallel} collector. */
public final class ParallelPlan implements Plan {
  private static final List<BarrierKind> BARRIERS =
      List.of(BarrierKind.CARD, BarrierKind.CONDITIONAL_CARD, BarrierKind.CELL_STATE);

  @Override
  public String name() {
    return "parallel";
  }

  @Override
  public String title() {
    return "the Parallel collector";
  }

  @Override
  public String summary() {
    return "HotSpot's Parallel collector: several workers copy, and sizes follow the pauses' cost.";
  }

  @Override
  public Optional<String> jvmFlag() {
    return Optional.of("UseParallelGC");
  }

  @Override
  public List<Setting<?>> settings() {
    return ParallelSettings.DECLARED;
  }

  @Override
  public Blueprint configure(Resolver settings, HeapSizes sizes, int cardSize) {
    ParallelSettings chosen = ParallelSettings.resolve(settings, sizes, cardSize);
    return new Blueprint(chosen.heap(), chosen, parts -> new ParallelCollector(parts, chosen));
  }

  @Override
  public List<BarrierKind> barriers() {
    return BARRIERS;
  }

  @Override
  public List<SpaceKind> spaces() {
    return Generations.SPACES;
  }

  @Override
  public List<SideTable> sideTables() {
    return List.of(Forwarding.TABLE);
  }

  @Override
  public LogFormat log() {
    return new GenerationalLog("Parallel", "PSYoungGen", "ParOldGen");
  }

  @Override
  public int pauseThreads(Blueprint heap) {
    return ((ParallelSettings) heap.settings()).workers().threads();
  }

  @Override
  public List<Site> sites() {
    return Stream.concat(GenerationalCollector.SITES.stream(), Site.FORWARDING.stream()).toList();
  }

  @Override
  public List<Scenario> scenarios() {
    return List.of(ForwardingRace.declare(BARRIERS));
  }
}
