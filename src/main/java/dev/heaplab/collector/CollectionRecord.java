package dev.heaplab.collector;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one collection did.
 *
 * @param index its place among the run's collections, from 0
 * @param cells how many cells it left in each state
 * @param tenuringThreshold the new threshold, after a young collection that copied successfully
 * @param freeSpace what the sweep left, after a concurrent cycle
 * @param floatingGarbageBytes what a concurrent cycle kept although it was unreachable; only the
 *     verifier can tell
 */
public record CollectionRecord(
    long index,
    CollectionKind kind,
    Cause cause,
    boolean promotionFailed,
    List<SpaceChange> spaces,
    Map<String, Long> cells,
    Work work,
    @Nullable Integer tenuringThreshold,
    @Nullable FreeSpace freeSpace,
    @Nullable Long floatingGarbageBytes,
    Timing timing) {

  /** A space's used bytes before and after. */
  public record SpaceChange(String name, long capacityBytes, long beforeBytes, long afterBytes) {}

  /** The counts from the collection's start to its end. */
  public record Work(
      long markedObjects,
      long promotedBytes,
      long survivorCopiedBytes,
      long reclaimedBytes,
      long cardsScanned,
      long rescannedObjects,
      long botLookups,
      long botHops) {}

  /** The host's times. Starts are measured from the start of the run. */
  public record Timing(
      double startMillis, double pauseMillis, List<Pause> pauses, List<Phase> phases) {}

  /** A time for which the mutators were stopped. */
  public record Pause(double startMillis, double millis) {}

  /** A step of the collection. One that is not concurrent lies within a pause. */
  public record Phase(String name, boolean concurrent, double millis) {}
}
