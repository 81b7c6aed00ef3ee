package dev.heaplab.plan.g1.policy;

import dev.heaplab.hotspot.log.price.Pricing;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a pause is taken to cost. G1 measures this, but a repeatable run may not read a clock. */
public record PauseCosts(double fixedMillis, double millisPerByte, double millisPerCard) {
  /** Round figures for one collecting thread on a current server. */
  public static final PauseCosts ASSUMED = new PauseCosts(1, 2e-6, 3e-4);

  /** The share of the pause goal that scanning logged cards may take. */
  private static final double CARD_SHARE = 0.1;

  /** A log shows no cards, so their price stays as assumed. */
  public static PauseCosts of(@Nullable Pricing pricing) {
    if (pricing == null) {
      return ASSUMED;
    }
    Pricing.Tariff tariff = pricing.youngTariff();
    return new PauseCosts(tariff.fixedMillis(), tariff.millisPerByte(), ASSUMED.millisPerCard);
  }

  /** Refinement keeps the logs below this. */
  long maxPendingCards(long pauseGoalMillis) {
    return (long) (CARD_SHARE * pauseGoalMillis / millisPerCard);
  }

  public String describe() {
    return String.format(
        Locale.ROOT,
        "%.1f ms for a pause, %.1f ns for each byte copied and %.0f ns for each card",
        fixedMillis,
        millisPerByte * 1e6,
        millisPerCard * 1e6);
  }
}
