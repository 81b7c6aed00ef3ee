package dev.heaplab.recorder.agent;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

/**
 * Calls into the JVM's C interfaces. Each handle costs milliseconds to link, so there is one for
 * all functions: on the 64-bit platforms, integers and pointers travel in the same registers, and a
 * function ignores those that it does not take.
 */
final class Native {
  private static final Linker LINKER = Linker.nativeLinker();
  private static final MemorySegment EVERYTHING = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
  private static final MethodHandle CALL =
      LINKER.downcallHandle(
          FunctionDescriptor.of(
              JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private Native() {}

  /** Where C returns less than a long, or nothing, the rest of the result is noise. */
  static long call(MemorySegment function, long a, long b, long c, long d, long e, long f) {
    try {
      return (long) CALL.invokeExact(function, a, b, c, d, e, f);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new LinkageError("a downcall threw", impossible);
    }
  }

  static long call(MemorySegment function, long a, long b, long c) {
    return call(function, a, b, c, 0, 0, 0);
  }

  /** A function of the running JVM's library. */
  static MemorySegment jvmFunction(String name) {
    Path home = Path.of(System.getProperty("java.home"));
    String folder = System.getProperty("os.name").startsWith("Windows") ? "bin" : "lib";
    Path library = home.resolve(folder).resolve("server").resolve(System.mapLibraryName("jvm"));
    return SymbolLookup.libraryLookup(library, Arena.global()).find(name).orElseThrow();
  }

  /** An entry in the table of a JavaVM, JNIEnv or jvmtiEnv. */
  static MemorySegment function(long environment, int index) {
    return MemorySegment.ofAddress(getLong(getLong(environment) + (long) index * Long.BYTES));
  }

  /** A C function that passes six words to the target. */
  static long callback(MethodHandle target) {
    FunctionDescriptor descriptor =
        FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    return LINKER.upcallStub(target, descriptor, Arena.global()).address();
  }

  /** Zeroed words that are never freed. */
  static long allocate(int words) {
    return Arena.global().allocate((long) words * Long.BYTES, Long.BYTES).address();
  }

  /** A C string that is never freed. */
  static long string(String text) {
    return Arena.global().allocateFrom(text).address();
  }

  static long getLong(long address) {
    return EVERYTHING.get(JAVA_LONG, address);
  }

  static int getInt(long address) {
    return EVERYTHING.get(JAVA_INT, address);
  }

  static String getString(long address) {
    return EVERYTHING.getString(address);
  }

  static void putLong(long address, long value) {
    EVERYTHING.set(JAVA_LONG, address, value);
  }
}
