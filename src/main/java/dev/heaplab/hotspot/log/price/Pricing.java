package dev.heaplab.hotspot.log.price;

import dev.heaplab.heap.stats.CollectionRecord;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a program's work and its pauses cost on some machine. No answer reads this host's clock. */
public interface Pricing {
  /** A typical young pause, for a collector that must foresee its next. */
  record Tariff(double fixedMillis, double millisPerByte) {}

  /** The predicted pauses of one run. */
  interface Forecast {
    void add(CollectionRecord record);

    PredictedPauses prediction();

    List<String> warnings();
  }

  /** For a run without a log. They drive its clock, and are too rough to be shown as a forecast. */
  static Pricing usual() {
    return new UsualPrices(MutatorTime.ASSUMED);
  }

  /** {@link MutatorTime#ASSUMED} if nothing shows it. */
  MutatorTime mutatorTime();

  /** These prices with a curve from elsewhere, such as a recording, unless they have their own. */
  Pricing orTimedBy(@Nullable MutatorTime curve);

  /** The length of a pause of any of the collector's types. */
  double millis(Effort effort);

  /** How long marking beside the program takes, for each byte in use when it starts. */
  double markingMillisPerByte();

  Tariff youngTariff();

  /** Empty if no log stands behind the prices. */
  Optional<Forecast> newForecast();
}
