package dev.heaplab.recorder.agent;

import java.lang.foreign.MemorySegment;

/**
 * Waits for the JVM's thread that enqueues cleared references. The recorder's collections come
 * milliseconds apart. If that thread were late, a weak map's values would outlive several of them,
 * and seem to die of age.
 */
final class ReferenceHandler {
  /** The handler may itself be waiting for the sampler's lock. */
  private static final long PATIENCE_NANOS = 30_000_000;

  private final MemorySegment callStaticBoolean;
  private final MemorySegment getStaticBoolean;
  private final long reference;
  private final long hasPendingList;
  private final long isActive;

  /** JNI sees these private members of {@code Reference}. On a JDK without them, nothing waits. */
  ReferenceHandler(Jni jni, long env) {
    callStaticBoolean = Native.function(env, 119);
    getStaticBoolean = Native.function(env, 146);
    reference = jni.findClass(env, "java/lang/ref/Reference");
    hasPendingList = jni.staticMethod(env, reference, "hasReferencePendingList", "()Z");
    isActive = jni.staticField(env, reference, "processPendingActive", "Z");
  }

  /**
   * Spins, because to park or sleep would take the permit or the interrupt of a program's thread.
   */
  void awaitIdle(long env) {
    long start = System.nanoTime();
    while (hasPendingList != 0
        && isActive != 0
        && isBusy(env)
        && System.nanoTime() - start < PATIENCE_NANOS) {
      Thread.onSpinWait();
    }
  }

  private boolean isBusy(long env) {
    return (byte) Native.call(callStaticBoolean, env, reference, hasPendingList, 0, 0, 0) != 0
        || (byte) Native.call(getStaticBoolean, env, reference, isActive) != 0;
  }
}
