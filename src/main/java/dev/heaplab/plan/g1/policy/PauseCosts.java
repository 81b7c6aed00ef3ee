package dev.heaplab.plan.g1.policy;

import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.plan.g1.G1Settings;

/** What a pause is taken to cost. G1 measures this, but a repeatable run may not read a clock. */
public record PauseCosts(double fixedMillis, double millisPerByte, double millisPerCard) {
  /** A log shows no cards, so this is a round figure for a current server. */
  private static final double MILLIS_PER_CARD = 3e-4;

  public static PauseCosts of(Pricing pricing) {
    Pricing.Tariff tariff = pricing.youngTariff();
    return new PauseCosts(tariff.fixedMillis(), tariff.millisPerByte(), MILLIS_PER_CARD);
  }

  /** Refinement keeps the logs below what a pause can scan in its share of the goal. */
  long maxPendingCards(G1Settings settings) {
    if (!settings.refinesConcurrently()) {
      return Long.MAX_VALUE;
    }
    double share = settings.cardTimePercent() / 100.0;
    return (long) (share * (double) settings.young().pauseGoalMillis() / millisPerCard);
  }
}
