package dev.heaplab.workload.synthetic;

import dev.heaplab.heap.object.Shapes;
import dev.heaplab.settings.ByteSize;
import dev.heaplab.workload.Fields;
import dev.heaplab.workload.SplitMix;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A distribution of byte counts with a given mean.
 *
 * @param spread for {@code uniform}, the half-width as a share of the mean, at most 1; for {@code
 *     lognormal}, the standard deviation of the logarithm
 */
public record Distribution(
    @Nullable Type type, @ByteSize @Nullable Long mean, @Nullable Double spread) {
  /** The families. */
  public enum Type {
    FIXED,
    UNIFORM,
    EXPONENTIAL,
    LOGNORMAL
  }

  private static final int MAX_LOG_DEVIATION = 3;

  /** With every part filled in. */
  static Distribution complete(
      String name, @Nullable Distribution given, Type type, long mean, long minMean) {
    Distribution parts = Objects.requireNonNullElse(given, new Distribution(null, null, null));
    Type chosen = Objects.requireNonNullElse(parts.type, type);
    return new Distribution(
        chosen,
        Fields.within(name + ".mean", parts.mean, mean, minMean, Shapes.MAX_OBJECT_BYTES),
        Fields.upTo(
            name + ".spread", parts.spread, 0.5, chosen == Type.UNIFORM ? 1 : MAX_LOG_DEVIATION));
  }

  /** Draws from a complete distribution. StrictMath gives the same draw on every machine. */
  long draw(SplitMix random) {
    double sigma = Objects.requireNonNull(spread);
    double factor =
        switch (Objects.requireNonNull(type)) {
          case FIXED -> 1;
          case UNIFORM -> 1 + sigma * (2 * random.fraction() - 1);
          case EXPONENTIAL -> exponential(random);
          case LOGNORMAL -> StrictMath.exp(sigma * normal(random) - sigma * sigma / 2);
        };
    return Math.round(factor * Objects.requireNonNull(mean));
  }

  private static double exponential(SplitMix random) {
    return -StrictMath.log(1 - random.fraction());
  }

  /** Box and Muller's transform. */
  private static double normal(SplitMix random) {
    return StrictMath.sqrt(2 * exponential(random))
        * StrictMath.cos(2 * Math.PI * random.fraction());
  }
}
