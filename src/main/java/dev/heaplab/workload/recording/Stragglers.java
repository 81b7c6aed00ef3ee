package dev.heaplab.workload.recording;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.runtime.Mutator;
import java.util.List;

/**
 * A cluster is copied at one go, where the objects that it stands for are found all through a
 * pause. So until it has been copied to old, each has a small object that pauses find last. When
 * room runs out, that keeps a region with few clusters from being freed, as those objects would.
 */
final class Stragglers implements WeakRoots {
  private static final int NONE = -1;

  private final Mutator mutator;
  private final Roots roots;
  private final IntList rootByHandle = new IntList();

  // By root: its cluster, and where its object was after the last pause.
  private final IntList handles = new IntList();
  private final IntList places = new IntList();

  /** The clusters whose stragglers have been copied to old. */
  private final IntList tenured = new IntList();

  Stragglers(Mutator mutator) {
    this.mutator = mutator;
    roots = mutator.roots().create(Roots.Kind.LATE);
    mutator.roots().addWeak(this);
  }

  void add(int cluster, int straggler) {
    int root = roots.addInVacancy(straggler);
    ClusterRoots.put(rootByHandle, cluster, root);
    ClusterRoots.put(handles, root, cluster);
    ClusterRoots.put(places, root, straggler);
  }

  void remove(int cluster) {
    int root = cluster < rootByHandle.size() ? rootByHandle.get(cluster) : handles.size();
    if (root < handles.size() && handles.get(root) == cluster) {
      handles.set(root, NONE);
      roots.release(root);
    }
  }

  @Override
  public void sweep(Fates fates) {
    for (int root = 0; root < roots.size(); root++) {
      int ref = roots.get(root);
      if (ref != Refs.NULL && ref != places.get(root) && fates.isOld().test(ref)) {
        tenured.push(handles.get(root));
      }
      places.set(root, ref);
    }
  }

  /** After a collection, which may not change the roots itself, and before any cluster dies. */
  void dropTenured() {
    while (!tenured.isEmpty()) {
      remove(tenured.pop());
    }
  }

  void close() {
    mutator.roots().removeWeak(this);
    List.of(rootByHandle, handles, places, tenured).forEach(IntList::clear);
  }
}
