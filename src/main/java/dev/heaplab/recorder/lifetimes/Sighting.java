package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.journal.Observation;
import java.util.NavigableSet;
import java.util.Objects;

/**
 * What was seen of a sample, as each {@link Cause} would read it.
 *
 * @param byAll as all collections bound its life
 * @param byFull as the full ones alone do; empty if a young one freed it
 * @param survivedOnce whether it was seen to survive one collection, and no more
 */
record Sighting(Bounds byAll, Bounds byFull, boolean survivedOnce) {
  /** The set has the times of the full collections. */
  static Sighting of(Observation sample, NavigableSet<Long> fulls) {
    long most =
        sample.dead() == Observation.NEVER ? Bounds.UNBOUNDED : sample.dead() - sample.birth();
    long lastFull = Objects.requireNonNullElse(fulls.floor(sample.alive()), 0L);
    boolean freedYoung = sample.dead() != Observation.NEVER && !fulls.contains(sample.dead());
    return new Sighting(
        new Bounds(sample.alive() - sample.birth(), most),
        freedYoung ? Bounds.EMPTY : new Bounds(Math.max(0, lastFull - sample.birth()), most),
        sample.proofs() == 1);
  }
}
