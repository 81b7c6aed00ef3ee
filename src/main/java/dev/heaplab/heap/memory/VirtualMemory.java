package dev.heaplab.heap.memory;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Address space that takes memory only where it is written. An {@link Arena} cannot give that,
 * since it zeroes all that it allocates.
 */
@SuppressWarnings("restricted")
final class VirtualMemory {
  private static final String SYSTEM = System.getProperty("os.name");
  static final boolean LINUX = SYSTEM.equals("Linux");

  /** Whether this system's {@code mmap} is known here. */
  static final boolean AVAILABLE = LINUX || SYSTEM.equals("Mac OS X");

  private static final int READ_WRITE = 0x3;
  private static final int READ_EXECUTE = 0x5;
  private static final int FIXED = 0x10;
  private static final int HUGE_PAGES = 14;

  /** {@code MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE}. */
  private static final int UNBACKED = LINUX ? 0x4022 : 0x1042;

  /** A multiple of every system's page size. */
  private static final long GRANULE_BYTES = 64 << 10;

  private VirtualMemory() {}

  /** Apart, so that it is linked only where it exists. */
  private static final class Libc {
    static final MethodHandle MMAP =
        link(
            "mmap",
            FunctionDescriptor.of(
                ADDRESS, ADDRESS, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG));
    static final MethodHandle MUNMAP =
        link("munmap", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG));

    static final MethodHandle MADVISE =
        link("madvise", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT));

    static final MethodHandle MPROTECT =
        link("mprotect", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT));

    private static MethodHandle link(String name, FunctionDescriptor type) {
      Linker linker = Linker.nativeLinker();
      return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type);
    }
  }

  /** Zeros, which the arena gives back when it closes. */
  static MemorySegment reserve(Arena arena, long sizeBytes) {
    return map(MemorySegment.NULL, sizeBytes, UNBACKED)
        .reinterpret(sizeBytes, arena, block -> call(Libc.MUNMAP, block, sizeBytes));
  }

  /**
   * As {@link #reserve}, for a block that may all be used. Where Linux has huge pages to give,
   * those take most of the page faults and TLB misses out of a collection.
   */
  static MemorySegment reserveDense(Arena arena, long sizeBytes) {
    MemorySegment block = reserve(arena, sizeBytes);
    if (LINUX) {
      call(Libc.MADVISE, block, sizeBytes, HUGE_PAGES);
    }
    return block;
  }

  /**
   * A lasting copy of machine code that can be called but not changed, if the system allows one.
   */
  static Optional<MemorySegment> executable(byte[] code) {
    MemorySegment copy = reserve(Arena.global(), code.length).copyFrom(MemorySegment.ofArray(code));
    return Objects.equals(call(Libc.MPROTECT, copy, copy.byteSize(), READ_EXECUTE), 0)
        ? Optional.of(copy)
        : Optional.empty();
  }

  /** Gives back the whole pages of a range, which then read as zeros. */
  static void discard(MemorySegment reserved, long from, long to) {
    long start = (reserved.address() + from + GRANULE_BYTES - 1) & -GRANULE_BYTES;
    long end = (reserved.address() + to) & -GRANULE_BYTES;
    if (start < end) {
      map(reserved.asSlice(start - reserved.address(), end - start), end - start, UNBACKED | FIXED);
    }
  }

  private static MemorySegment map(MemorySegment at, long sizeBytes, int flags) {
    if (call(Libc.MMAP, at, sizeBytes, READ_WRITE, flags, -1, 0L) instanceof MemorySegment block
        && block.address() != -1) {
      return block;
    }
    throw new OutOfMemoryError("cannot reserve " + sizeBytes + " bytes of address space");
  }

  private static @Nullable Object call(MethodHandle function, Object... arguments) {
    try {
      return function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new LinkageError("cannot call the C library", e);
    }
  }
}
