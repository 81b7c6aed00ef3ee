package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.journal.Orders;
import dev.heaplab.recorder.lifetimes.Evidence.Cell;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;

/**
 * How the objects of a class die: a share of each {@link Cause}, by age where that matters. The
 * shares are those under which the evidence is likeliest, found by expectation-maximisation.
 */
final class Mortality {
  /** A life that ends with a collection has no lifetime, and is given 0. */
  record Death(Cause cause, long lifetime) {}

  private static final int ROUNDS = 200;
  private static final double FIRST_GUESS_OF_A_CAUSE = 0.1;

  /**
   * What a cause other than age must add to the log-likelihood to be believed: so much, and so much
   * more for each sample that it explains. Samples of one structure die together, so chance gains
   * far more here than it would among independent ones.
   */
  private static final double LEAST_GAIN = 10;

  private static final double LEAST_GAIN_PER_SAMPLE = 0.05;

  /** Later than this no object is young while it is recorded, so nepotism would not show. */
  private static final int YOUNG_BINS =
      AgeBins.holding((Orders.TENURING_THRESHOLD + 1L) * Orders.SPACE_BYTES);

  private static final List<Set<Cause>> OTHER_CAUSES =
      List.of(
          Set.of(Cause.COLLECTION),
          Set.of(Cause.NEPOTISM),
          Set.of(Cause.COLLECTION, Cause.NEPOTISM));

  private final AgeShares ofAge;
  private final AgeShares ofNepotism;
  private double ofCollection;

  /** The log-likelihood, less what the other causes must gain. */
  private final double score;

  private Mortality(Cell[] cells, long[] counts, Set<Cause> others) {
    ofAge = new AgeShares(1 - FIRST_GUESS_OF_A_CAUSE * others.size(), AgeBins.COUNT);
    ofNepotism =
        new AgeShares(others.contains(Cause.NEPOTISM) ? FIRST_GUESS_OF_A_CAUSE : 0, YOUNG_BINS);
    ofCollection = others.contains(Cause.COLLECTION) ? FIRST_GUESS_OF_A_CAUSE : 0;
    long total = Arrays.stream(counts).sum();
    for (int round = 0; round < ROUNDS && total > 0; round++) {
      improve(cells, counts, total);
    }
    double logLikelihood = 0;
    for (int i = 0; i < cells.length; i++) {
      logLikelihood += counts[i] * Math.log(likelihood(cells[i]));
    }
    double explained = (ofCollection + ofNepotism.total()) * total;
    score = logLikelihood - LEAST_GAIN * others.size() - LEAST_GAIN_PER_SAMPLE * explained;
  }

  static Mortality fit(Evidence evidence) {
    Cell[] cells = evidence.counts().keySet().toArray(Cell[]::new);
    long[] counts = evidence.counts().values().stream().mapToLong(Long::longValue).toArray();
    Mortality best = new Mortality(cells, counts, Set.of());
    for (Set<Cause> others : OTHER_CAUSES) {
      Mortality rival = new Mortality(cells, counts, others);
      best = rival.score > best.score ? rival : best;
    }
    return best;
  }

  /** Shares out each cell's samples among the deaths that could explain them. */
  private void improve(Cell[] cells, long[] counts, long total) {
    double collectionCredit = 0;
    for (int i = 0; i < cells.length; i++) {
      Cell cell = cells[i];
      double credit = (double) counts[i] / total / likelihood(cell);
      ofAge.credit(cell.byAll(), credit);
      ofNepotism.credit(cell.byFull(), credit);
      collectionCredit += cell.survivedOnce() ? credit : 0;
    }
    ofAge.applyCredit();
    ofNepotism.applyCredit();
    ofCollection *= collectionCredit;
  }

  private double likelihood(Cell cell) {
    return ofAge.within(cell.byAll())
        + ofNepotism.within(cell.byFull())
        + (cell.survivedOnce() ? ofCollection : 0);
  }

  /** That an object which has reached one age is dead by another. */
  double chanceToDie(long age, long laterAge) {
    Bounds any = new Bounds(age, Bounds.UNBOUNDED);
    Bounds soon = new Bounds(age, laterAge);
    double alive = ofAge.within(any) + ofNepotism.within(any);
    return alive <= 0 ? 1 : (ofAge.within(soon) + ofNepotism.within(soon)) / alive;
  }

  double shareOfNepotism() {
    return ofNepotism.total();
  }

  /** Draws one of the deaths that fit what was seen. */
  Death draw(Sighting seen, RandomGenerator random) {
    double collection = seen.survivedOnce() ? ofCollection : 0;
    double nepotism = ofNepotism.within(seen.byFull());
    double drawn = random.nextDouble() * (collection + nepotism + ofAge.within(seen.byAll()));
    if (drawn < collection) {
      return new Death(Cause.COLLECTION, 0);
    }
    return drawn < collection + nepotism
        ? new Death(Cause.NEPOTISM, ofNepotism.draw(seen.byFull(), random))
        : new Death(Cause.AGE, ofAge.draw(seen.byAll(), random));
  }
}
