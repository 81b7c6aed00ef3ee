package dev.heaplab.plan.serial;

import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.plan.shared.generations.GenerationalLog;
import dev.heaplab.plan.shared.generations.GenerationalPlan;
import dev.heaplab.settings.Setting;
import java.util.List;
import java.util.Optional;

/** Describes the {@code generational} collector. */
public final class SerialPlan extends GenerationalPlan {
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
  public LogFormat log() {
    return new GenerationalLog("Serial", "DefNew", "Tenured");
  }
}
