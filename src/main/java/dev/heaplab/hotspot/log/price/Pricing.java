package dev.heaplab.hotspot.log.price;

import dev.heaplab.heap.stats.CollectionRecord;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What pauses cost on some machine. */
public interface Pricing {
  /** A typical young pause, for a collector that must foresee its next. */
  record Tariff(double fixedMillis, double millisPerByte) {}

  /** The predicted pauses of one run. */
  interface Forecast {
    void add(CollectionRecord record);

    /** As a run's result shows it. */
    Map<String, @Nullable Object> document();

    List<String> warnings();
  }

  Tariff youngTariff();

  Forecast newForecast();
}
