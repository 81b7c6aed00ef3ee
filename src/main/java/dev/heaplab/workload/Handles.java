package dev.heaplab.workload;

import com.carrotsearch.hppc.IntStack;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Roots;

/**
 * Roots that come and go in any order. A released handle is used again, so memory follows the live
 * ones.
 */
final class Handles {
  private final Roots roots;
  private final IntStack released = new IntStack();

  Handles(Roots roots) {
    this.roots = roots;
  }

  int add(int ref) {
    if (released.isEmpty()) {
      return roots.add(ref);
    }
    int handle = released.pop();
    roots.set(handle, ref);
    return handle;
  }

  int get(int handle) {
    return roots.get(handle);
  }

  void set(int handle, int ref) {
    roots.set(handle, ref);
  }

  void release(int handle) {
    roots.set(handle, Refs.NULL);
    released.push(handle);
  }
}
