package dev.heaplab.plan.g1.evacuation;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.plan.g1.regions.G1Heap;

/** Deals with the references that lead out of a collection set, or to where its objects went. */
final class Redirtier {
  private final G1Heap heap;
  private final NativeMemory memory;
  private final RegionGrid grid;
  private final byte[] roles;

  Redirtier(G1Heap heap, CollectionSet collected) {
    this.heap = heap;
    memory = heap.memory;
    grid = heap.tables.regions();
    roles = collected.roles;
  }

  void keepAlive(int region) {
    if (roles[region] == CollectionSet.RECLAIMABLE) {
      roles[region] = CollectionSet.TRACKED;
    }
  }

  /** A slot that points into another, tracked region must be found by the next pause too. */
  void refersTo(long slot, int region) {
    if (roles[region] != CollectionSet.UNTRACKED) {
      keepAlive(region);
      if (grid.indexOf(slot) != region && logsCards(slot)) {
        heap.cardLog.redirty(slot < heap.statics.end() ? 0 : heap.cardOf(slot));
      }
    }
  }

  boolean logsCards(long source) {
    return roles[grid.indexOf(source)] != CollectionSet.NEW_SURVIVOR;
  }

  /** For so many slots that hold what they will after the pause. */
  void holds(long first, int slots) {
    for (long slot = first; slot != first + (long) slots * Refs.BYTES; slot += Refs.BYTES) {
      int ref = memory.getInt(slot);
      if (ref != Refs.NULL) {
        refersTo(slot, grid.indexOf(Refs.address(ref)));
      }
    }
  }

  /** For the slots from one down to {@code next}, whose objects have gone to one region. */
  void runCopied(long from, long next) {
    int region = grid.indexOf(Refs.address(memory.getInt(from)));
    if (roles[region] != CollectionSet.UNTRACKED && logsCards(from)) {
      for (long slot = from; slot > next; slot -= Refs.BYTES) {
        if (memory.getInt(slot) != Refs.NULL) {
          refersTo(slot, region);
        }
      }
    }
  }
}
