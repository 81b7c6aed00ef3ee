package dev.heaplab.hotspot.log.price;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What real programs were seen to pay on two cores of a current server. */
record UsualPrices(MutatorTime mutatorTime) implements Pricing {
  private static final double MARKING_MILLIS_PER_BYTE = 2.5e-6;
  private static final Tariff YOUNG = new Tariff(1, 2e-6);

  @Override
  public Pricing orTimedBy(@Nullable MutatorTime curve) {
    return curve == null || !mutatorTime.equals(MutatorTime.ASSUMED)
        ? this
        : new UsualPrices(curve);
  }

  @Override
  public double millis(Effort effort) {
    Effort whole = requireNonNullElse(effort.asWhole(), effort);
    return whole.type().usualMillis(whole.spanBytes(), whole.bytes());
  }

  @Override
  public double markingMillisPerByte() {
    return MARKING_MILLIS_PER_BYTE;
  }

  @Override
  public Tariff youngTariff() {
    return YOUNG;
  }

  @Override
  public Optional<Forecast> newForecast() {
    return Optional.empty();
  }
}
