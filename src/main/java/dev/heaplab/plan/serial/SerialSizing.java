package dev.heaplab.plan.serial;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.plan.shared.generations.Generations;
import dev.heaplab.plan.shared.generations.OldGeneration;
import dev.heaplab.plan.shared.generations.YoungGeneration;
import java.util.List;

/** The sizes of Serial's generations. They follow occupancy alone, and never a clock. */
final class SerialSizing {
  /** Young and its spaces are multiples of this. */
  private static final long GRAIN_BYTES = 64 << 10;

  private static final long PAGE_BYTES = 4096;

  /** {@code NewSizeThreadIncrease}, for a program's one thread that is not a daemon. */
  private static final long THREAD_BYTES = 5320;

  /** The percent of its excess that old gives up at consecutive full collections. */
  private static final List<Integer> SHRINK_STEPS = List.of(0, 10, 40, 100);

  private final SerialSettings settings;
  private final OldGeneration old;
  private final YoungGeneration young;
  private int shrinkStep;

  SerialSizing(SerialSettings settings, Generations generations) {
    this.settings = settings;
    old = generations.old;
    young = generations.young;
    divideYoung();
  }

  /** Old grows by a step at a time, or by the pages of a larger object. */
  static OldGeneration.Expansion expansion(SerialSettings settings) {
    long stepBytes = settings.minHeapDeltaBytes();
    return (requestBytes, leftBytes) ->
        Math.max(Refs.alignUp(requestBytes, PAGE_BYTES), stepBytes <= leftBytes ? stepBytes : 0);
  }

  /**
   * After a full collection, keeps old's free share within its bounds.
   *
   * @param formerBytes a size to which old goes back at once if it can
   */
  void resizeOld(long formerBytes) {
    long usedBytes = old.space.usedBytes();
    long capacity = old.space.capacityBytes();
    long least =
        Math.max(old.extent().initialBytes(), settings.resizing().leastCapacity(usedBytes));
    long most = Math.max(old.extent().initialBytes(), settings.resizing().mostCapacity(usedBytes));
    long growth = Math.min(least, old.extent().maxBytes()) - capacity;
    long excess =
        Math.max(excessToGiveUp(capacity - most), capacity - Math.max(least, formerBytes));
    if (least - capacity >= settings.minHeapDeltaBytes()) {
      old.resize(capacity + Refs.alignUp(growth, PAGE_BYTES));
    } else if (excess >= settings.minHeapDeltaBytes()) {
      old.resize(capacity - (excess & -PAGE_BYTES));
    }
  }

  private long excessToGiveUp(long excessBytes) {
    int percent = SHRINK_STEPS.get(shrinkStep);
    shrinkStep = excessBytes > 0 ? Math.min(shrinkStep + 1, SHRINK_STEPS.size() - 1) : 0;
    return settings.shrinkHeapInSteps() ? excessBytes / 100 * percent : excessBytes;
  }

  /** Makes young its share of old. The survivors must be empty for that, and eden to shrink. */
  void resizeYoung() {
    Extent extent = young.reservation.extent();
    long share = old.space.capacityBytes() / Math.max(1, settings.newRatio()) + THREAD_BYTES;
    long wanted =
        Math.clamp(Refs.alignUp(share, GRAIN_BYTES), extent.initialBytes(), extent.maxBytes());
    long committed = young.reservation.committedBytes();
    if (young.from().isEmpty()
        && young.to().isEmpty()
        && (wanted > committed || (wanted < committed && young.eden.isEmpty()))) {
      young.reservation.resize(wanted);
      divideYoung();
    }
  }

  private void divideYoung() {
    long bytes = young.reservation.committedBytes();
    long maxBytes = young.reservation.extent().maxBytes();
    long survivor = survivorOf(bytes);
    // Rounding must not make eden larger than it is in the largest young generation.
    long edenExcess = (bytes - 2 * survivor) - (maxBytes - 2 * survivorOf(maxBytes));
    survivor += Refs.alignUp(Math.max(0, edenExcess), 2 * GRAIN_BYTES) / 2;
    if (bytes - 2 * survivor < young.eden.usedBytes()) {
      survivor = inGrains((bytes - Refs.alignUp(young.eden.usedBytes(), GRAIN_BYTES)) / 2);
    }
    young.divide(survivor);
  }

  private long survivorOf(long youngBytes) {
    return inGrains(youngBytes / (settings.survivorRatio() + 2L));
  }

  private static long inGrains(long bytes) {
    return Math.max(GRAIN_BYTES, bytes & -GRAIN_BYTES);
  }
}
