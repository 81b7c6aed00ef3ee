package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.runtime.HeapControls;
import dev.heaplab.runtime.Mutator;

/**
 * The live clusters, each known by a handle.
 *
 * <pre>
 * chain   head → newest → … → oldest = tail     each by its first slot
 * holder  head = tail = [spare, object, object, …]
 * single  head = the object, which has no slot
 * </pre>
 *
 * A tail's first slot is free, for a link to a younger cluster.
 */
final class Clusters {
  private final Mutator mutator;
  private final HeapControls controls;
  private final Shapes shapes;
  private final SampleShapes sampleShapes;
  private final Allocator allocator;
  private final Roots heads;

  /** For each cluster, one of its objects that has a slot, or null: at first its tail. */
  private final Roots cursors;

  Clusters(Mutator mutator, SampleShapes sampleShapes, Allocator allocator) {
    this.mutator = mutator;
    this.sampleShapes = sampleShapes;
    this.allocator = allocator;
    controls = mutator.controls();
    shapes = mutator.shapes();
    heads = mutator.roots().create(Roots.Kind.STATICS);
    cursors = mutator.roots().create(Roots.Kind.STATICS);
  }

  /**
   * Allocates a cluster, and returns its handle.
   *
   * @param tenured whether it was live before the replay, and so starts in old
   * @param linked whether it must have a tail
   */
  int create(int sampleShape, int count, boolean tenured, boolean linked) {
    int handle = newHandle();
    int shape = sampleShapes.linkable(sampleShape);
    if (shapes.slotCount(shape) > 0) {
      start(handle, allocate(shape, tenured));
      if (tenured) {
        chainTenured(handle, shape, count - 1);
      } else {
        allocator.chain(shape, count - 1, heads, handle);
      }
    } else if (count == 1 && !linked) {
      heads.set(handle, allocate(shape, tenured));
    } else {
      start(handle, allocate(shapes.referenceArray(1 + count), tenured));
      for (int slot = 1; slot <= count; slot++) {
        int object = allocate(shape, tenured);
        mutator.storeElement(heads.get(handle), slot, object);
      }
    }
    return handle;
  }

  /** A cluster of one object, in the very shape given, that takes no stores. */
  int createSingle(int shape) {
    int handle = newHandle();
    heads.set(handle, mutator.allocate(shape));
    return handle;
  }

  private int newHandle() {
    int handle = heads.addInVacancy(Refs.NULL);
    if (handle == cursors.size()) {
      cursors.add(Refs.NULL);
    }
    return handle;
  }

  private void start(int handle, int tail) {
    heads.set(handle, tail);
    cursors.set(handle, tail);
  }

  private void chainTenured(int handle, int shape, int count) {
    for (int i = 0; i < count; i++) {
      int object = controls.allocateTenured(shape);
      mutator.store(object, 0, heads.get(handle));
      heads.set(handle, object);
    }
  }

  private int allocate(int shape, boolean tenured) {
    return tenured ? controls.allocateTenured(shape) : mutator.allocate(shape);
  }

  void release(int handle) {
    heads.release(handle);
    cursors.set(handle, Refs.NULL);
  }

  /** Handles are below this. */
  int limit() {
    return heads.size();
  }

  int head(int handle) {
    return heads.get(handle);
  }

  /** Null if the cluster has been released, or has no slot. */
  int cursor(int handle) {
    return cursors.get(handle);
  }

  /** Moves the cursor along the chain, and from its end back to the head. */
  void advanceCursor(int handle) {
    int next = mutator.load(cursors.get(handle), 0);
    boolean usable = next != Refs.NULL && shapes.slotCount(mutator.shapeOf(next)) > 0;
    cursors.set(handle, usable ? next : heads.get(handle));
  }
}
