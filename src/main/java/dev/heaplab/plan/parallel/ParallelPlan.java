package dev.heaplab.plan.parallel;

import dev.heaplab.heap.memory.Site;
import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.plan.scenario.Scenario;
import dev.heaplab.plan.shared.generations.GenerationalLog;
import dev.heaplab.plan.shared.generations.GenerationalPlan;
import dev.heaplab.settings.Setting;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Describes the {@code parallel} collector. */
public final class ParallelPlan extends GenerationalPlan {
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
  public LogFormat log() {
    return new GenerationalLog("Parallel", "PSYoungGen", "ParOldGen");
  }

  @Override
  public int pauseThreads(Blueprint heap) {
    return ((ParallelSettings) heap.settings()).workers().threads();
  }

  @Override
  public List<Site> sites() {
    return Stream.concat(super.sites().stream(), Site.FORWARDING.stream()).toList();
  }

  @Override
  public List<Scenario> scenarios() {
    return List.of(ForwardingRace.declare(barriers()));
  }
}
