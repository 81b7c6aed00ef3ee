package dev.heaplab.heap.object;

import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** Refs that follow their objects without keeping them alive. */
public interface WeakRoots {
  /**
   * What a collection did.
   *
   * @param full whether old objects took part; if not, they may be passed over
   * @param fate from an object's ref to its ref now, or to null if it died
   * @param isOld whether young collections will leave alone the object that has this ref now
   */
  record Fates(boolean full, IntUnaryOperator fate, IntPredicate isOld) {}

  /** Called with the world stopped. */
  void sweep(Fates fates);
}
