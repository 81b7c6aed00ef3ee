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

  /**
   * Returns the new cluster's handle.
   *
   * @param tenured whether it was live before the replay, and so starts in old
   */
  int create(int shape, int count, boolean tenured) {
    int head = count == SINGLE ? shape : shapes.referenceArray(Spine.length(count));
    int handle = roots.add(allocate(head, tenured));
    ClusterRoots.put(counts, handle, count);
    ClusterRoots.put(memberShapes, handle, shape);
    ClusterRoots.put(
        spineBytes,
        handle,
        count == SINGLE ? 0 : (int) (shapes.sizeBytes(head) + shapes.sizeBytes(tokenShape)));
    if (count == SINGLE) {
      return handle;
    }
    int token = allocate(tokenShape, tenured);
    mutator.storeElement(roots.get(handle), Spine.TOKEN, token);
    if (!tenured) {
      allocator.members(shape, count, roots.young, roots.youngRoot(handle));
      return handle;
    }
    for (int i = 0; i < count; i++) {
      int member = controls.allocateTenured(shape);
      mutator.storeElement(roots.get(handle), Spine.slotOf(i), member);
    }
    return handle;
  }

  private int allocate(int shape, boolean tenured) {
    return tenured ? controls.allocateTenured(shape) : mutator.allocate(shape);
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
