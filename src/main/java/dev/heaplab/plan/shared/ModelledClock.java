package dev.heaplab.plan.shared;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.hotspot.log.read.Dialect;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * The time that a policy reads in place of a real clock, so that a run repeats: the program's own
 * time for the bytes that it has allocated, plus the prices of the pauses so far.
 */
public final class ModelledClock {
  private final Dialect dialect;
  private final LongSupplier allocatedBytes;
  private Pricing pricing = Pricing.usual();

  /** What the runs before this one allocated, and the time that their programs took. */
  private long earlierBytes;

  private double earlierMillis;
  private double pausedMillis;

  public ModelledClock(Dialect dialect, LongSupplier allocatedBytes) {
    this.dialect = dialect;
    this.allocatedBytes = allocatedBytes;
  }

  /** Each run is a program of its own, and so starts at the beginning of its curve. */
  public void beginRun(Pricing prices) {
    earlierMillis = mutatorMillis();
    earlierBytes = allocatedBytes.getAsLong();
    pricing = prices;
  }

  public Pricing pricing() {
    return pricing;
  }

  /** The time outside pauses. */
  public double mutatorMillis() {
    return earlierMillis
        + pricing.mutatorTime().millisAt(allocatedBytes.getAsLong() - earlierBytes);
  }

  public double nowMillis() {
    return mutatorMillis() + pausedMillis;
  }

  /** Lets a collection's pauses pass, and returns the length of each. */
  public List<Double> pass(CollectionRecord record) {
    List<Double> pauses = dialect.effort(record).stream().map(pricing::millis).toList();
    pauses.forEach(millis -> pausedMillis += millis);
    return pauses;
  }
}
