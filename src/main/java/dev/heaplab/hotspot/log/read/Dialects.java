package dev.heaplab.hotspot.log.read;

import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.settings.Registry;
import java.util.List;
import java.util.Optional;

/** The registered dialects. */
public final class Dialects {
  private static final Registry<Dialect> REGISTRY = new Registry<>(Dialect.class);

  private Dialects() {}

  public static List<Dialect> all() {
    return REGISTRY.all();
  }

  public static Dialect named(String collector) {
    return REGISTRY.named("collector", collector);
  }

  /** The one that reads what a plan writes. */
  public static Optional<Dialect> reading(LogFormat log) {
    return all().stream()
        .filter(each -> each.collectorName().equals(log.collectorName()))
        .findAny();
  }
}
