package dev.heaplab.recorder.agent;

import java.lang.foreign.MemorySegment;

/**
 * The JNI functions that the agent uses, by their indices in jni.h. Each takes the calling thread's
 * {@code env}.
 *
 * <p>No local reference leaves this class. The JVM frees a thread's local references whenever a
 * native method returns, and almost any Java code may call one; a downcall does not.
 */
final class Jni {
  private static final int VERSION = 0x00010008;

  private final long vm;
  private final MemorySegment getSuperclass;
  private final MemorySegment exceptionClear;
  private final MemorySegment newGlobalRef;
  private final MemorySegment deleteGlobalRef;
  private final MemorySegment deleteLocalRef;
  private final MemorySegment isSameObject;
  private final MemorySegment getArrayLength;
  private final MemorySegment newByteArray;
  private final MemorySegment newWeakGlobalRef;
  private final MemorySegment deleteWeakGlobalRef;

  Jni(long vm) {
    this.vm = vm;
    long env = env();
    getSuperclass = Native.function(env, 10);
    exceptionClear = Native.function(env, 17);
    newGlobalRef = Native.function(env, 21);
    deleteGlobalRef = Native.function(env, 22);
    deleteLocalRef = Native.function(env, 23);
    isSameObject = Native.function(env, 24);
    getArrayLength = Native.function(env, 171);
    newByteArray = Native.function(env, 176);
    newWeakGlobalRef = Native.function(env, 226);
    deleteWeakGlobalRef = Native.function(env, 227);
    long first = Native.call(newByteArray, env, 0, 0);
    long second = Native.call(newByteArray, env, 0, 0);
    if (first == second) {
      throw new IllegalStateException("on this JVM a local reference does not outlast a downcall");
    }
  }

  /** GetEnv, which gives JVMTI's environments too. */
  static long environment(long vm, int version) {
    long out = Native.allocate(1);
    int error = (int) Native.call(Native.function(vm, 6), vm, out, version);
    if (error != 0) {
      throw new IllegalStateException("GetEnv failed with error " + error);
    }
    return Native.getLong(out);
  }

  /** The calling thread's. */
  long env() {
    return environment(vm, VERSION);
  }

  /** A strong global reference, or 0 above {@code Object}. */
  long superclass(long env, long type) {
    return globalize(env, Native.call(getSuperclass, env, type, 0));
  }

  /** A strong global reference to a class that exists. */
  long findClass(long env, String name) {
    return globalize(env, Native.call(Native.function(env, 6), env, Native.string(name), 0));
  }

  /** A method's id, or 0 if there is none. */
  long staticMethod(long env, long type, String name, String signature) {
    return member(Native.function(env, 113), env, type, name, signature);
  }

  /** A field's id, or 0 if there is none. */
  long staticField(long env, long type, String name, String signature) {
    return member(Native.function(env, 144), env, type, name, signature);
  }

  private long member(MemorySegment lookUp, long env, long type, String name, String signature) {
    long id = Native.call(lookUp, env, type, Native.string(name), Native.string(signature), 0, 0);
    Native.call(exceptionClear, env, 0, 0);
    return id;
  }

  int arrayLength(long env, long array) {
    return (int) Native.call(getArrayLength, env, array, 0);
  }

  /** A strong global reference to a new array. */
  long newArray(long env, int bytes) {
    long local = Native.call(newByteArray, env, bytes, 0);
    if (local == 0) {
      Native.call(exceptionClear, env, 0, 0);
      throw new OutOfMemoryError();
    }
    return globalize(env, local);
  }

  private long globalize(long env, long local) {
    long global = Native.call(newGlobalRef, env, local, 0);
    Native.call(deleteLocalRef, env, local, 0);
    return global;
  }

  void release(long env, long strong) {
    Native.call(deleteGlobalRef, env, strong, 0);
  }

  long newWeak(long env, long object) {
    return Native.call(newWeakGlobalRef, env, object, 0);
  }

  void deleteWeak(long env, long weak) {
    Native.call(deleteWeakGlobalRef, env, weak, 0);
  }

  boolean isCleared(long env, long weak) {
    return (byte) Native.call(isSameObject, env, weak, 0) != 0;
  }
}
