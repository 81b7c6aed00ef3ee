package dev.heaplab.heap.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The processor's prefetch instruction, which Java does not offer. Unlike a load, it lets the work
 * behind it go on while its line arrives, and it can neither fault nor change memory.
 */
@SuppressWarnings("restricted")
final class PrefetchStub {
  /** {@code void prefetch(char *from, char *to)} for x86-64, by the System V convention. */
  private static final String CODE =
      "0f180f" // loop: prefetcht0 [rdi]
          + "4883c740" // add rdi, 64
          + "4839f7" // cmp rdi, rsi
          + "72f4" // jb loop
          + "c3"; // ret

  private static final @Nullable MethodHandle PREFETCH = link().orElse(null);

  private PrefetchStub() {}

  private static Optional<MethodHandle> link() {
    if (!VirtualMemory.LINUX || !System.getProperty("os.arch").equals("amd64")) {
      return Optional.empty();
    }
    return VirtualMemory.executable(HexFormat.of().parseHex(CODE))
        .map(
            code ->
                Linker.nativeLinker()
                    .downcallHandle(
                        code,
                        FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG),
                        Linker.Option.critical(/* allowHeapAccess= */ false)));
  }

  /** Takes the process's own addresses. Returns false where there is no stub. */
  static boolean prefetch(long from, long to) {
    if (PREFETCH == null) {
      return false;
    }
    try {
      PREFETCH.invokeExact(from, to);
      return true;
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw new LinkageError("cannot call the prefetch stub", e);
    }
  }
}
