package dev.heaplab.recorder.agent;

import java.nio.ByteBuffer;

/** The native side, in src/main/c/stub.c. The JVM finds these functions in its agent library. */
final class Stub {
  /** JVMTI's error when another agent has a capability that only one can have. */
  static final int NOT_AVAILABLE = 98;

  private Stub() {}

  /** Samples every thread but the caller. Returns JVMTI's error, or 0. */
  static native int startSampling();

  /** Also lets go of any threads that are held. */
  static native void stopSampling();

  static native void setInterval(int bytes);

  /**
   * Returns whether it is the agent's turn, in which every thread is held at its next sample. One
   * begins after a collection, before a {@code System.gc()}, and when enough has been allocated.
   */
  static native boolean awaitTurn(long millis);

  static native void demandTurn();

  static native void endTurn(long samplesTaken, long nextTurnBytes);

  /** How many samples there have been. They are all in the queue by now. */
  static native long queued();

  static native ByteBuffer queue();

  /** Unlike {@code System.gc()}, no flag turns this off. */
  static native void collectFully();

  /** Whether the JVM has cleared references that it has not yet enqueued. */
  static native boolean referencesArePending();

  /** Trades a global reference for its class. */
  static native Class<?> takeClass(long global);

  /**
   * Adds up the instance fields that the class itself declares, by the first character of their
   * descriptors. Reflection would load their types.
   */
  static native void countFields(Class<?> type, int[] countsByCode);

  /** Begins a search for objects that only soft references hold. Returns whether it could. */
  static native boolean beginWalk();

  static native void lookFor(long weak);

  /** Follows all references but those in objects of this class. Returns whether it could. */
  static native boolean walkPast(Class<?> soft);

  static native boolean wasMissed(long weak);

  static native void endWalk();

  static native long newWeak(Object object);

  static native long copyWeak(long weak);

  static native boolean isCleared(long weak);

  static native void deleteWeak(long weak);

  /** Memory that is never freed, or 0. */
  static native long allocate(int bytes);

  static native ByteBuffer view(long address, int bytes);

  static native long peek(long address);

  /** From HotSpot's table for debuggers: a field's offset, a static one's address, or -1. */
  static native long field(String type, String name);
}
