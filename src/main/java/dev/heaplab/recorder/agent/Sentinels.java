package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.journal.Orders;

/**
 * Tells that a collection has happened, and of which kind, by garbage whose place is known. JVMTI's
 * own events come at a safepoint, where no Java code can run.
 */
final class Sentinels {
  private static final int FILLER_BYTES = 256 << 10;

  private final Jni jni;

  /** Weak, to garbage in eden: any collection clears it. */
  private long young;

  /** Weak, to garbage in old: only a full collection clears it. */
  private long old;

  /** Strong. The next full collection moves it to old, where it becomes the next old sentinel. */
  private long spare;

  /** A full collection must follow before {@link #sawFull} means anything. */
  Sentinels(Jni jni, long env) {
    this.jni = jni;
    young = weaken(env, jni.newArray(env, 0));
    old = weaken(env, jni.newArray(env, 0));
    spare = jni.newArray(env, 0);
  }

  boolean sawCollection(long env) {
    return jni.isCleared(env, young);
  }

  boolean sawFull(long env) {
    return jni.isCleared(env, old);
  }

  void rearm(long env) {
    if (sawFull(env)) {
      long next = jni.newArray(env, 0);
      jni.deleteWeak(env, old);
      old = weaken(env, spare);
      spare = next;
    }
    long next = jni.newArray(env, 0);
    jni.deleteWeak(env, young);
    young = weaken(env, next);
  }

  /** Nothing asks for a young collection, so this uses eden up. */
  void provokeYoungCollection(long env) {
    for (int filled = 0; filled <= Orders.SPACE_BYTES && !sawCollection(env); ) {
      jni.release(env, jni.newArray(env, FILLER_BYTES));
      filled += FILLER_BYTES;
    }
  }

  private long weaken(long env, long strong) {
    long weak = jni.newWeak(env, strong);
    jni.release(env, strong);
    return weak;
  }
}
