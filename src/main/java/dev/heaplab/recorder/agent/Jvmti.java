package dev.heaplab.recorder.agent;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** The JVMTI functions that the agent uses, by their numbers in jvmti.h. One thread at a time. */
final class Jvmti {
  private static final int VERSION = 0x300B0000;
  private static final long CAN_TAG_OBJECTS = 1;
  private static final long CAN_SAMPLE_ALLOCATIONS = 1L << 43;
  private static final int FIRST_EVENT = 50;
  private static final int SAMPLED_OBJECT_ALLOC = 86;
  private static final int CLASS_NOT_PREPARED = 22;

  private static final int SET_EVENT_NOTIFICATION_MODE = 2;
  private static final int DEALLOCATE = 47;
  private static final int GET_CLASS_SIGNATURE = 48;
  private static final int GET_CLASS_FIELDS = 53;
  private static final int GET_FIELD_NAME = 60;
  private static final int GET_FIELD_MODIFIERS = 62;
  private static final int GET_TAG = 106;
  private static final int SET_TAG = 107;
  private static final int FORCE_GARBAGE_COLLECTION = 108;
  private static final int SET_EVENT_CALLBACKS = 122;
  private static final int ADD_CAPABILITIES = 142;
  private static final int SET_HEAP_SAMPLING_INTERVAL = 156;

  private final long env;
  private final MemorySegment[] functions = new MemorySegment[SET_HEAP_SAMPLING_INTERVAL + 1];
  private final long out = Native.allocate(2);

  Jvmti(long vm) {
    env = Jni.environment(vm, VERSION);
    for (int number = 1; number < functions.length; number++) {
      functions[number] = Native.function(env, number - 1);
    }
    Native.putLong(out, CAN_TAG_OBJECTS | CAN_SAMPLE_ALLOCATIONS);
    call(ADD_CAPABILITIES, out, 0, 0);
  }

  void startSampling(long callback) {
    int events = SAMPLED_OBJECT_ALLOC - FIRST_EVENT + 1;
    long callbacks = Native.allocate(events);
    Native.putLong(callbacks + (events - 1L) * Long.BYTES, callback);
    call(SET_EVENT_CALLBACKS, callbacks, (long) events * Long.BYTES, 0);
    call(SET_EVENT_NOTIFICATION_MODE, 1, SAMPLED_OBJECT_ALLOC, 0);
  }

  void stopSampling() {
    call(SET_EVENT_NOTIFICATION_MODE, 0, SAMPLED_OBJECT_ALLOC, 0);
  }

  void setInterval(int bytes) {
    call(SET_HEAP_SAMPLING_INTERVAL, bytes, 0, 0);
  }

  /** Unlike {@code System.gc()}, no flag turns this off. */
  void collectFully() {
    call(FORCE_GARBAGE_COLLECTION, 0, 0, 0);
  }

  /** 0 if the object has none. */
  long tag(long object) {
    call(GET_TAG, object, out, 0);
    return Native.getLong(out);
  }

  void setTag(long object, long tag) {
    call(SET_TAG, object, tag, 0);
  }

  String signature(long type) {
    call(GET_CLASS_SIGNATURE, type, out, 0);
    return takeString();
  }

  /** The signatures of the instance fields that the class itself declares. */
  List<String> fieldSignatures(long type) {
    List<String> signatures = new ArrayList<>();
    int error = attempt(GET_CLASS_FIELDS, type, out, out + Long.BYTES, 0);
    if (error == CLASS_NOT_PREPARED) {
      return signatures;
    }
    check(GET_CLASS_FIELDS, error);
    int count = Native.getInt(out);
    long fields = Native.getLong(out + Long.BYTES);
    for (int i = 0; i < count; i++) {
      long field = Native.getLong(fields + (long) i * Long.BYTES);
      call(GET_FIELD_MODIFIERS, type, field, out);
      if (!Modifier.isStatic(Native.getInt(out))) {
        check(GET_FIELD_NAME, attempt(GET_FIELD_NAME, type, field, 0, out));
        signatures.add(takeString());
      }
    }
    call(DEALLOCATE, fields, 0, 0);
    return signatures;
  }

  private String takeString() {
    long address = Native.getLong(out);
    String text = Native.getString(address);
    call(DEALLOCATE, address, 0, 0);
    return text;
  }

  private void call(int number, long a, long b, long c) {
    check(number, attempt(number, a, b, c, 0));
  }

  private int attempt(int number, long a, long b, long c, long d) {
    return (int) Native.call(functions[number], env, a, b, c, d, 0);
  }

  private static void check(int number, int error) {
    if (error != 0) {
      throw new IllegalStateException("JVMTI function " + number + " failed with error " + error);
    }
  }
}
