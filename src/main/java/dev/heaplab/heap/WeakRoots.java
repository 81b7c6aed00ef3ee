package dev.heaplab.heap;

import java.util.function.IntUnaryOperator;

/** Refs that follow their objects without keeping them alive. */
public interface WeakRoots {
  /** What a collection did to the objects that existed when it ended. */
  interface Fate extends IntUnaryOperator {
    /** The object's ref now, or null if it died. */
    @Override
    int applyAsInt(int ref);

    /** Whether a young collection leaves alone the object that now has this ref. */
    boolean isOld(int ref);
  }

  /** Called with the world stopped. Unless {@code full}, old objects may be passed over. */
  void sweep(boolean full, Fate fate);
}
