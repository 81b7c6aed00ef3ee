package dev.heaplab.workload;

import com.carrotsearch.hppc.IntStack;
import dev.heaplab.object.Refs;
import dev.heaplab.object.Roots;

/**
 * Roots that come and go in any order. A released handle is used again, so memory follows the live
 * ones.
 */
public final class Handles {
  private final Roots roots;
  private final IntStack released = new IntStack();

  public Handles(Roots roots) {
    this.roots = roots;
  }

  public int add(int ref) {
    if (released.isEmpty()) {
      return roots.add(ref);
    }
    int handle = released.pop();
    roots.set(handle, ref);
    return handle;
  }

  public int get(int handle) {
    return roots.get(handle);
  }

  public void set(int handle, int ref) {
    roots.set(handle, ref);
  }

  public void release(int handle) {
    roots.set(handle, Refs.NULL);
    released.push(handle);
  }
}
