package dev.heaplab.workload.trace;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import dev.heaplab.object.Refs;
import dev.heaplab.object.WeakRoots;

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
  public void sweep(Fates fates) {
    int[] ids = fates.full() ? refById.keys().toArray() : youngIds.toArray();
    IntArrayList stillYoung = new IntArrayList();
    for (int id : ids) {
      int ref = fates.fate().applyAsInt(refById.get(id));
      if (ref == Refs.NULL) {
        refById.remove(id);
      } else {
        refById.put(id, ref);
        if (!fates.isOld().test(ref)) {
          stillYoung.add(id);
        }
      }
    }
    youngIds = new IntHashSet(stillYoung);
  }
}
