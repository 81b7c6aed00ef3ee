package dev.heaplab.plan.shared.generations;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.plan.Baseline;
import dev.heaplab.plan.shared.DecayingAverage;
import dev.heaplab.plan.shared.Extent;
import org.jspecify.annotations.Nullable;

/** One space, which grows when something does not fit it. */
public final class OldGeneration {

  private static final int PROMOTION_PADDING = 3;

  /** By how much a collector expands old for a request. It may be cut to what is left. */
  public interface Expansion {
    long bytes(long requestBytes, long leftBytes);
  }

  public final BumpSpace space;

  /** The end of the baseline, which no collection looks into. */
  public final long permanentEnd;

  private final Reservation reservation;
  private final Expansion expansion;
  private final DecayingAverage promotion;

  /** {@code weightPercent} is that of a sample in the average of what is promoted. */
  public OldGeneration(
      HeapParts parts,
      Extent extent,
      Expansion expansion,
      int weightPercent,
      @Nullable Baseline baseline) {
    this.expansion = expansion;
    promotion = DecayingAverage.ofBursts(weightPercent);
    reservation = new Reservation(parts.committed(), Refs.HEAP_START, extent);
    space = new BumpSpace(reservation.start(), reservation.committedBytes());
    allocate(baseline == null ? 0 : Refs.alignUp(baseline.oldBytes(), Refs.WORD_BYTES));
    permanentEnd = space.top();
    parts.heap().formatFree(parts.memory(), space.start(), permanentEnd);
  }

  public Extent extent() {
    return reservation.extent();
  }

  /** Where young begins. */
  public long reservedEnd() {
    return reservation.start() + extent().maxBytes();
  }

  /** What could still be allocated, were old at its maximum. */
  public long availableBytes() {
    return reservedEnd() - space.top();
  }

  /** The address of so many bytes, or {@code NO_ROOM}. */
  public long allocate(long sizeBytes) {
    return sizeBytes <= space.freeBytes() || expandFor(sizeBytes) ? space.bump(sizeBytes) : NO_ROOM;
  }

  /** As in HotSpot, old takes all that is left even for a request that then fails. */
  private boolean expandFor(long sizeBytes) {
    long leftBytes = reservedEnd() - space.end();
    resize(space.capacityBytes() + Math.min(leftBytes, expansion.bytes(sizeBytes, leftBytes)));
    return sizeBytes <= space.freeBytes();
  }

  public void resize(long capacityBytes) {
    reservation.resize(capacityBytes);
    space.setBounds(space.start(), space.start() + capacityBytes);
  }

  /** Learns by how much a collection made old fuller. */
  public void samplePromotion(long bytes) {
    promotion.sample((double) Math.max(0, bytes));
  }

  /** How much the next young collection may promote, with a margin. */
  public long paddedPromotionBytes() {
    return (long) promotion.padded(PROMOTION_PADDING);
  }
}
