package dev.heaplab.workload.recording;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.runtime.Mutator;

/**
 * The roots of the live clusters, by their handles. One whose object has become old moves to a
 * group that young collections pass over, so that their cost does not follow the live size.
 */
final class ClusterRoots implements WeakRoots {
  private static final int NONE = -1;

  private final Mutator mutator;

  /** Indexed by handle. */
  private final Roots settled;

  final Roots young;

  private final IntList youngRootByHandle = new IntList();
  private final IntList handleByYoungRoot = new IntList();

  /** The roots in {@link #young} whose objects the last collection left old. */
  private final IntList old = new IntList();

  /** Set by the collector's thread with the world stopped, and cleared by the mutator. */
  private volatile boolean collected;

  ClusterRoots(Mutator mutator) {
    this.mutator = mutator;
    young = mutator.roots().create(Roots.Kind.STATICS);
    settled = mutator.roots().create(Roots.Kind.SETTLED);
    mutator.roots().addWeak(this);
  }

  /** Returns the new handle. Handles are small, and used again once released. */
  int add(int ref) {
    int handle = settled.addInVacancy(Refs.NULL);
    int root = young.addInVacancy(ref);
    put(youngRootByHandle, handle, root);
    put(handleByYoungRoot, root, handle);
    return handle;
  }

  /** Lengthens the list as need be. */
  static void put(IntList list, int index, int value) {
    while (index >= list.size()) {
      list.push(0);
    }
    list.set(index, value);
  }

  int get(int handle) {
    int root = youngRootByHandle.get(handle);
    return root == NONE ? settled.get(handle) : young.get(root);
  }

  /** Its index in {@link #young}, which holds until {@link #settle}. */
  int youngRoot(int handle) {
    return youngRootByHandle.get(handle);
  }

  /** Lets go of the cluster's objects, and keeps its handle. */
  void clear(int handle) {
    int root = youngRootByHandle.get(handle);
    if (root != NONE) {
      young.set(root, Refs.NULL);
    }
    settled.set(handle, Refs.NULL);
  }

  void release(int handle) {
    int root = youngRootByHandle.get(handle);
    if (root != NONE) {
      young.release(root);
      // Its place may be given to a new object before the next call of settle.
      old.truncate(0);
    }
    settled.release(handle);
  }

  @Override
  public void sweep(Fates fates) {
    collected = true;
    old.truncate(0);
    for (int root = 0; root < young.size(); root++) {
      if (young.get(root) != Refs.NULL && fates.isOld().test(young.get(root))) {
        old.push(root);
      }
    }
  }

  /** Returns whether there has been a collection since the last call. */
  boolean settle() {
    if (!collected) {
      return false;
    }
    collected = false;
    while (!old.isEmpty()) {
      int root = old.pop();
      int ref = young.get(root);
      if (ref != Refs.NULL && mutator.shapes().slotCount(mutator.shapeOf(ref)) > 0) {
        int handle = handleByYoungRoot.get(root);
        settled.set(handle, ref);
        youngRootByHandle.set(handle, NONE);
        young.release(root);
      }
    }
    return true;
  }

  void close() {
    mutator.roots().removeWeak(this);
    old.clear();
    youngRootByHandle.clear();
    handleByYoungRoot.clear();
  }
}
