package dev.heaplab.tuning.price;

import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.Pricing;

/** The price of one type of pause. Spreads are standard deviations of logarithms. */
interface Price {
  double millis(Effort effort);

  /** The spread of {@link #millis}, for all that the logs leave open. */
  double doubt(Effort effort);

  /** The spread of a single pause about its price. */
  double scatter();

  /** For a type that no log has: its usual price, on a machine that is this much slower. */
  record Scaled(double slowness) implements Price {
    /** How far real programs' ratios between two types of pause lie from the usual one. */
    private static final double DOUBT = 0.3;

    private static final double SCATTER = 0.25;

    @Override
    public double millis(Effort effort) {
      return slowness * Pricing.usual().millis(effort);
    }

    @Override
    public double doubt(Effort effort) {
      return DOUBT;
    }

    @Override
    public double scatter() {
      return SCATTER;
    }
  }
}
