package dev.heaplab.workload;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.WeakRoots;

/** From a trace's object ids to refs, for just the objects that have not been collected. */
final class TraceObjects implements WeakRoots {
  private final IntIntHashMap refById = new IntIntHashMap();

  /** So that a young collection costs in proportion to the young objects. */
  private IntHashSet youngIds = new IntHashSet();

  void put(int id, int ref) {
    refById.put(id, ref);
    youngIds.add(id);
  }

  /** Null if there is no such object. */
  int get(int id) {
    return refById.getOrDefault(id, Refs.NULL);
  }

  @Override
  public void sweep(Outcome outcome) {
    int[] ids = outcome.full() ? refById.keys().toArray() : youngIds.toArray();
    IntArrayList stillYoung = new IntArrayList();
    for (int id : ids) {
      int ref = outcome.fate().applyAsInt(refById.get(id));
      if (ref == Refs.NULL) {
        refById.remove(id);
      } else {
        refById.put(id, ref);
        if (!outcome.isOld().test(ref)) {
          stillYoung.add(id);
        }
      }
    }
    youngIds = new IntHashSet(stillYoung);
  }
}
