package dev.heaplab.plan.shared.generations;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.plan.shared.Extent;

/** Eden and two survivor spaces. Their borders are the collector's to choose. */
public final class YoungGeneration {
  public final Reservation reservation;
  public final BumpSpace eden;
  private BumpSpace from;
  private BumpSpace to;

  /** It begins undivided, with no room in any space. */
  YoungGeneration(HeapParts parts, long start, Extent extent) {
    reservation = new Reservation(parts.committed(), start, extent);
    eden = new BumpSpace(start, 0);
    from = new BumpSpace(start, 0);
    to = new BumpSpace(start, 0);
  }

  public BumpSpace from() {
    return from;
  }

  public BumpSpace to() {
    return to;
  }

  /** Gives the survivors, which must be empty, the top of what is committed, and eden the rest. */
  public void divide(long survivorBytes) {
    long end = reservation.start() + reservation.committedBytes();
    eden.setBounds(reservation.start(), end - 2 * survivorBytes);
    from.setBounds(eden.end(), end - survivorBytes);
    to.setBounds(from.end(), end);
  }

  public void swapSurvivors() {
    BumpSpace emptied = from;
    from = to;
    to = emptied;
  }

  public long usedBytes() {
    return eden.usedBytes() + from.usedBytes() + to.usedBytes();
  }
}
