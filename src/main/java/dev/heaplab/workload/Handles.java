package dev.heaplab.workload;

import dev.heaplab.heap.object.Roots;

/**
 * Roots that come and go in any order. A released handle is used again, so memory follows the live
 * ones.
 */
public final class Handles {
  private final Roots roots;

  public Handles(Roots roots) {
    this.roots = roots;
  }

  public int add(int ref) {
    return roots.addInVacancy(ref);
  }

  public int get(int handle) {
    return roots.get(handle);
  }

  public void set(int handle, int ref) {
    roots.set(handle, ref);
  }

  public void release(int handle) {
    roots.release(handle);
  }
}
