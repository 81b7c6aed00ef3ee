package dev.heaplab.plan.serial;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.SideTable;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.shared.Forwarding;
import dev.heaplab.plan.shared.generations.GenerationalCollector;
import dev.heaplab.plan.shared.generations.GenerationalLog;
import dev.heaplab.plan.shared.generations.Generations;
import dev.heaplab.settings.Setting;
import java.util.List;
import java.util.Optional;

/** Describes the {@code generational} collector. */
public final class SerialPlan implements Plan {
  @Override
  public String name() {
    return "generational";
  }

  @Override
  public List<String> aliases() {
    return List.of("serial");
  }

  @Override
  public String title() {
    return "the Serial collector";
  }

  @Override
  public String summary() {
    return "HotSpot's Serial collector: a copying young generation and a compacting old one.";
  }

  @Override
  public boolean isDefault() {
    return true;
  }

  @Override
  public Optional<String> jvmFlag() {
    return Optional.of("UseSerialGC");
  }

  @Override
  public List<Setting<?>> settings() {
    return SerialSettings.DECLARED;
  }

  @Override
  public Blueprint configure(Resolver settings, HeapSizes sizes, int cardSize) {
    SerialSettings chosen = SerialSettings.resolve(settings, sizes, cardSize);
    return new Blueprint(chosen.heap(), chosen, parts -> new SerialCollector(parts, chosen));
  }

  @Override
  public List<BarrierKind> barriers() {
    return List.of(BarrierKind.CARD, BarrierKind.CONDITIONAL_CARD, BarrierKind.CELL_STATE);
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
    return new GenerationalLog("Serial", "DefNew", "Tenured");
  }

  @Override
  public List<Site> sites() {
    return GenerationalCollector.SITES;
  }
}
