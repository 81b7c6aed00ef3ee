package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.lifetimes.Evidence.Cell;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * How the objects of a class die: a share in each bin of age, and a share whose life ends with the
 * first collection, at whatever age that comes. The shares are those under which the evidence is
 * likeliest, found by expectation-maximisation.
 */
final class Mortality {
  private static final int ROUNDS = 300;

  /**
   * What lives that end with a collection must add to the log-likelihood to be believed: so much,
   * and so much more for each sample that they explain. Samples of one structure die together, so
   * chance gains far more here than it would among independent ones.
   */
  private static final double LEAST_GAIN = 10;

  private static final double LEAST_GAIN_PER_SAMPLE = 0.05;

  /** The share that dies before each bin. */
  private final double[] before = new double[AgeBins.COUNT + 1];

  private double afterCollection;

  private Mortality(Cell[] cells, double firstGuessAfterCollection) {
    afterCollection = firstGuessAfterCollection;
    Arrays.setAll(before, bin -> (1 - afterCollection) * bin / AgeBins.COUNT);
    for (int round = 0; round < ROUNDS; round++) {
      improve(cells);
    }
  }

  static Mortality fit(Evidence evidence) {
    Cell[] cells = evidence.cells().toArray(Cell[]::new);
    Mortality byAge = new Mortality(cells, 0);
    Mortality mixed = new Mortality(cells, 0.1);
    double gain = mixed.logLikelihood(cells) - byAge.logLikelihood(cells);
    double explained = mixed.afterCollection * count(cells);
    return gain > LEAST_GAIN + LEAST_GAIN_PER_SAMPLE * explained ? mixed : byAge;
  }

  /** Shares out each cell's samples among the deaths that could explain them. */
  private void improve(Cell[] cells) {
    double total = count(cells);
    double[] steps = new double[AgeBins.COUNT + 1];
    double afterCollectionFactor = 0;
    for (Cell cell : cells) {
      double factor = cell.count / total / likelihood(cell);
      steps[cell.from] += factor;
      steps[cell.to] -= factor;
      afterCollectionFactor += cell.survivedOnce ? factor : 0;
    }
    afterCollection *= afterCollectionFactor;
    double factor = 0;
    double previous = 0;
    for (int bin = 0; bin < AgeBins.COUNT; bin++) {
      factor += steps[bin];
      double share = before[bin + 1] - previous;
      previous = before[bin + 1];
      before[bin + 1] = before[bin] + share * Math.max(0, factor);
    }
  }

  private static double count(Cell[] cells) {
    long count = 0;
    for (Cell cell : cells) {
      count += cell.count;
    }
    return (double) count;
  }

  private double likelihood(Cell cell) {
    return before[cell.to] - before[cell.from] + (cell.survivedOnce ? afterCollection : 0);
  }

  private double logLikelihood(Cell[] cells) {
    return Arrays.stream(cells).mapToDouble(cell -> cell.count * Math.log(likelihood(cell))).sum();
  }

  /** Draws whether a sample that survived one collection, within these ages, died of that. */
  boolean drawAfterCollection(long least, long most, RandomGenerator random) {
    double byAge = shareBefore(most) - shareBefore(least);
    return random.nextDouble() * (afterCollection + byAge) < afterCollection;
  }

  /** Draws a lifetime within these bounds. */
  long drawLifetime(long least, long most, RandomGenerator random) {
    double low = shareBefore(least);
    double high = shareBefore(most);
    if (high <= low) {
      return least + (long) (random.nextDouble() * (most - least));
    }
    double share = low + random.nextDouble() * (high - low);
    int bin = AgeBins.holding(least);
    while (bin < AgeBins.COUNT - 1 && before[bin + 1] <= share) {
      bin++;
    }
    double within = (share - before[bin]) / (before[bin + 1] - before[bin]);
    long age = (long) (AgeBins.edge(bin) + within * width(bin));
    return Math.max(least, Math.min(most, age));
  }

  private double shareBefore(long age) {
    int bin = AgeBins.holding(age);
    return before[bin] + (before[bin + 1] - before[bin]) * (age - AgeBins.edge(bin)) / width(bin);
  }

  private static double width(int bin) {
    return AgeBins.edge(bin + 1) - AgeBins.edge(bin);
  }
}
