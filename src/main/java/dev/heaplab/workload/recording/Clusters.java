package dev.heaplab.workload.recording;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.runtime.HeapControls;
import dev.heaplab.runtime.Mutator;

/**
 * Allocates the clusters that are made object by object. A cluster's root holds its {@link Spine},
 * or its one large object.
 */
final class Clusters {
  /** In place of a count of members, for a cluster that has no spine. */
  static final int SINGLE = 0;

  private final Mutator mutator;
  private final HeapControls controls;
  private final Shapes shapes;
  private final Allocator allocator;
  private final ClusterRoots roots;
  private final int tokenShape;

  // By handle.
  private final IntList counts = new IntList();
  private final IntList memberShapes = new IntList();
  private final IntList spineBytes = new IntList();

  Clusters(Mutator mutator, Allocator allocator, ClusterRoots roots) {
    this.mutator = mutator;
    this.allocator = allocator;
    this.roots = roots;
    controls = mutator.controls();
    shapes = mutator.shapes();
    tokenShape = shapes.instance(0, 0);
  }

  /** Returns the new cluster's handle. */
  int create(int shape, int count) {
    int handle = register(mutator.allocate(headShape(shape, count)), shape, count);
    if (count != SINGLE) {
      int token = newToken();
      mutator.storeElement(roots.get(handle), Spine.TOKEN, token);
      allocator.members(shape, count, roots.young, roots.youngRoot(handle));
    }
    return handle;
  }

  /** The same for one that was live before the replay, and so starts in old. */
  int createTenured(int shape, int count) {
    int handle = register(controls.allocateTenured(headShape(shape, count)), shape, count);
    if (count != SINGLE) {
      hangTenured(handle, Spine.TOKEN, tokenShape);
      for (int i = 0; i < count; i++) {
        hangTenured(handle, Spine.slotOf(i), shape);
      }
    }
    return handle;
  }

  private void hangTenured(int handle, int slot, int shape) {
    int object = controls.allocateTenured(shape);
    mutator.storeElement(roots.get(handle), slot, object);
  }

  private int headShape(int shape, int count) {
    return count == SINGLE ? shape : shapes.referenceArray(Spine.length(count));
  }

  private int register(int head, int shape, int count) {
    int handle = roots.add(head);
    ClusterRoots.put(counts, handle, count);
    ClusterRoots.put(memberShapes, handle, shape);
    ClusterRoots.put(
        spineBytes,
        handle,
        count == SINGLE
            ? 0
            : (int) (shapes.sizeBytes(mutator.shapeOf(head)) + shapes.sizeBytes(tokenShape)));
    return handle;
  }

  int head(int handle) {
    return roots.get(handle);
  }

  int count(int handle) {
    return counts.get(handle);
  }

  int memberShape(int handle) {
    return memberShapes.get(handle);
  }

  long sizeBytes(int handle) {
    return Math.max(1, count(handle)) * shapes.sizeBytes(memberShape(handle))
        + spineBytes.get(handle);
  }

  /** A token of no cluster, for a value that is new. */
  int newToken() {
    return mutator.allocate(tokenShape);
  }

  void close() {
    counts.clear();
    memberShapes.clear();
    spineBytes.clear();
  }
}
