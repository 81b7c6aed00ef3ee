package dev.heaplab.plan.parallel;

import static dev.heaplab.plan.parallel.ParallelSettings.GRAIN;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.plan.shared.generations.Reservation;
import dev.heaplab.plan.shared.generations.YoungGeneration;

/**
 * Moves the borders of young towards the sizes that are wanted. From-space holds objects, so its
 * start cannot move: a change may take two pauses, and leave gaps that no space uses.
 */
record YoungLayout(YoungGeneration young) {
  void resize(long edenBytes, long survivorBytes) {
    BumpSpace from = young.from();
    BumpSpace to = young.to();
    long wantedBytes = edenBytes + 2 * survivorBytes;
    long end = commit(wantedBytes, from.start() > to.start() ? from : to);
    boolean asWanted =
        young.eden.capacityBytes() == edenBytes
            && from.capacityBytes() == survivorBytes
            && to.capacityBytes() == survivorBytes;
    if (asWanted || !young.eden.isEmpty() || !to.isEmpty()) {
      return;
    }
    long bottom = young.reservation.start();
    if (from.start() < to.start()) {
      if (end - survivorBytes < from.end()) {
        from.setBounds(from.start(), leastEnd(from));
      }
      to.setBounds(Math.max(end - survivorBytes, from.end()), end);
    } else {
      long toEnd = Math.max(bottom + 2 * GRAIN, Math.min(end - survivorBytes, from.start()));
      to.setBounds(Math.max(toEnd - survivorBytes, bottom + GRAIN), toEnd);
    }
    long edenEnd = Math.min(from.start(), to.start());
    boolean takesAll = wantedBytes <= young.reservation.extent().minBytes();
    young.eden.setBounds(bottom, takesAll ? edenEnd : Math.min(edenEnd, bottom + edenBytes));
  }

  /** Returns young's new end, at which the upper survivor is cut. */
  private long commit(long wantedBytes, BumpSpace upper) {
    Reservation reservation = young.reservation;
    Extent extent = reservation.extent();
    long bytes = Math.clamp(wantedBytes, extent.minBytes(), extent.maxBytes());
    long end = Math.max(reservation.start() + bytes, leastEnd(upper));
    reservation.resize(end - reservation.start());
    upper.setBounds(upper.start(), Math.min(upper.end(), end));
    return end;
  }

  private static long leastEnd(BumpSpace survivor) {
    return survivor.start() + Math.max(GRAIN, Refs.alignUp(survivor.usedBytes(), GRAIN));
  }
}
