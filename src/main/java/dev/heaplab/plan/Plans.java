package dev.heaplab.plan;

import dev.heaplab.settings.Registry;
import dev.heaplab.settings.Spelling;
import java.util.List;

/** The registered plans. */
public final class Plans {
  private static final Registry<Plan> REGISTRY = new Registry<>(Plan.class);

  private Plans() {}

  public static List<Plan> all() {
    return REGISTRY.all();
  }

  /** The plan that a request's {@code collector} names. */
  public static Plan named(Object collector) {
    return all().stream()
        .filter(
            plan ->
                collector instanceof String name
                    && plan.aliases().contains(Spelling.canonical(name)))
        .findFirst()
        .orElseGet(() -> REGISTRY.named("collector", collector));
  }

  public static Plan byDefault() {
    return all().stream().filter(Plan::isDefault).findFirst().orElseThrow();
  }
}
