package dev.heaplab.workload.trace;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.LongIntTable;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.WeakRoots;

/** From a trace's object ids to refs, for just the objects that have not been collected. */
final class TraceObjects implements WeakRoots, AutoCloseable {
  private final LongIntTable refById = new LongIntTable();

  /** Each young object's id and then its ref, so that a young collection costs in proportion. */
  private final IntList young = new IntList();

  void put(int id, int ref) {
    refById.put(id, ref);
    noteYoung(id, ref);
  }

  private void noteYoung(int id, int ref) {
    young.push(id);
    young.push(ref);
  }

  /** Null if there is no such object. */
  int get(int id) {
    return refById.get(id);
  }

  @Override
  public void sweep(Fates fates) {
    if (fates.full()) {
      young.truncate(0);
      refById.forEach((id, ref) -> noteYoung((int) id, ref));
    }
    int kept = 0;
    for (int i = 0; i < young.size(); i += 2) {
      int id = young.get(i);
      // Otherwise the trace has given the id to a newer object.
      if (refById.get(id) == young.get(i + 1)) {
        int ref = fates.fate().applyAsInt(young.get(i + 1));
        refById.put(id, ref);
        if (ref != Refs.NULL && !fates.isOld().test(ref)) {
          young.set(kept++, id);
          young.set(kept++, ref);
        }
      }
    }
    young.truncate(kept);
  }

  @Override
  public void close() {
    refById.close();
    young.clear();
  }
}
