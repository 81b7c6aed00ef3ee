package dev.heaplab.hotspot.ergonomics;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.settings.Sizes;
import java.util.List;
import java.util.Optional;

/** {@code MinHeapSize}, {@code InitialHeapSize} and {@code MaxHeapSize}. */
public record HeapSizes(long minBytes, long initialBytes, long maxBytes) {
  /** Every flag that {@link #of} reads. */
  public static final List<String> FLAGS =
      List.of(
          "MaxHeapSize",
          "InitialHeapSize",
          "MinHeapSize",
          "ErgoHeapSizeLimit",
          "MaxRAMPercentage",
          "MinRAMPercentage",
          "InitialRAMPercentage",
          "MaxRAMFraction",
          "MinRAMFraction",
          "InitialRAMFraction");

  private static final long MIB = 1 << 20;

  /** The default of {@code MaxHeapSize}. A machine is small if half its memory is less. */
  private static final long USUAL_MAX_BYTES = 130_862_280;

  /** A heap starts with room for both generations, at these sizes by default. */
  static final long USUAL_NEW_BYTES = 1_363_144;

  static final long USUAL_OLD_BYTES = 5_452_592;
  private static final long USUAL_MAX_RAM = 128L << 30;

  /** The 32 GiB that compressed references reach, less the 2 GiB that lie below the heap. */
  private static final long COMPRESSED_BYTES = 30L << 30;

  private static final int PAGE_BYTES = 4096;

  /**
   * The sizes before rounding.
   *
   * @param alignmentBytes the most that the collector might round to, which HotSpot leaves room for
   */
  public static HeapSizes of(JvmFlags flags, long memoryBytes, long alignmentBytes) {
    boolean byShare =
        flags.has("MaxRAM")
            || FLAGS.stream().anyMatch(flag -> flag.contains("RAM") && flags.has(flag));
    long ram = byShare ? memoryBytes : Math.min(memoryBytes, USUAL_MAX_RAM);
    Optional<Long> initial = flags.number("InitialHeapSize").filter(bytes -> bytes > 0);
    Optional<Long> min = flags.number("MinHeapSize").filter(bytes -> bytes > 0);
    long max =
        flags
            .number("MaxHeapSize")
            .orElseGet(
                () -> {
                  long least = initial.or(() -> min).orElse(0L);
                  long wanted = Math.max(least, maximum(flags, ram));
                  return compressed(flags, wanted, COMPRESSED_BYTES - alignmentBytes, byShare);
                });
    long floor = max;
    if (initial.isEmpty() || min.isEmpty()) {
      long young = Math.min(max, flags.number("NewSize").orElse(USUAL_NEW_BYTES));
      floor = max - young < USUAL_OLD_BYTES ? max : young + USUAL_OLD_BYTES;
    }
    long least = Math.max(floor, min.orElse(0L));
    long first =
        initial.orElseGet(
            () -> Math.min(max, Math.max(least, share(flags, ram, "InitialRAM", 1.5625))));
    boolean bothGiven =
        flags.isOnCommandLine("MaxHeapSize") && flags.isOnCommandLine("InitialHeapSize");
    return new HeapSizes(
        min.orElse(Math.min(floor, first)), first, bothGiven ? max : Math.max(max, first));
  }

  private static long maximum(JvmFlags flags, long ram) {
    long bytes = share(flags, ram, "MinRAM", 50);
    if (bytes >= USUAL_MAX_BYTES) {
      bytes = Math.max(USUAL_MAX_BYTES, share(flags, ram, "MaxRAM", 25));
    }
    long limit = flags.number("ErgoHeapSizeLimit").orElse(0L);
    return limit == 0 ? bytes : Math.min(bytes, limit);
  }

  /** A JVM gives up compressed references only for a heap whose share of memory was asked for. */
  private static long compressed(JvmFlags flags, long bytes, long limitBytes, boolean byShare) {
    if (bytes > limitBytes && byShare && !flags.isSwitched("UseCompressedOops", true)) {
      throw JvmFlags.refusal(
          "gives a heap of %dm, for which a JVM turns compressed references off, and 8-byte references are not modelled; give -Xmx31g or less"
              .formatted(bytes / MIB));
    }
    return Math.min(bytes, limitBytes);
  }

  /** JDK 17 and 21 still take a share as one part in so many. */
  private static long share(JvmFlags flags, long memoryBytes, String name, double usualPercent) {
    double percent =
        flags
            .real(name + "Percentage")
            .or(() -> flags.number(name + "Fraction").map(parts -> 100.0 / parts))
            .orElse(usualPercent);
    return (long) (flags.number("MaxRAM").orElse(memoryBytes) * percent / 100);
  }

  /** Refuses sizes that a JVM does not start with. Those that fields gave are checked as fields. */
  public void requireJvmStarts(JvmFlags flags) {
    if (flags.isPasted("InitialHeapSize") && initialBytes > maxBytes) {
      throw flags.wouldNotStart(
          "InitialHeapSize", "that is more than the maximum heap, " + Sizes.spell(maxBytes));
    }
    if (flags.isPasted("MinHeapSize") && minBytes > initialBytes) {
      throw flags.wouldNotStart(
          "MinHeapSize", "that is more than the initial heap, " + Sizes.spell(initialBytes));
    }
    requireAtLeast(flags, "MaxHeapSize", maxBytes, 2 * MIB);
    requireAtLeast(flags, "InitialHeapSize", initialBytes, MIB);
    requireAtLeast(flags, "MinHeapSize", minBytes, MIB);
    if (!flags.has("MaxHeapSize") && maxBytes < 2 * MIB) {
      throw JvmFlags.refusal(
          "gives a heap of %d bytes, but a JVM needs 2m to start".formatted(maxBytes));
    }
  }

  private static void requireAtLeast(JvmFlags flags, String flag, long bytes, long leastBytes) {
    if (flags.isPasted(flag) && bytes < leastBytes) {
      throw flags.wouldNotStart(flag, "that size must be at least " + Sizes.spell(leastBytes));
    }
  }

  /** HotSpot rounds a heap up until its card table fills whole pages, or to a larger unit. */
  public HeapSizes rounded(int cardSize, long unitBytes) {
    long unit = Math.max(unitBytes, (long) cardSize * PAGE_BYTES);
    return new HeapSizes(
        Refs.alignUp(minBytes, unit),
        Refs.alignUp(initialBytes, unit),
        Refs.alignUp(maxBytes, unit));
  }

  public HeapSizes atLeast(long bytes) {
    return new HeapSizes(
        Math.max(bytes, minBytes), Math.max(bytes, initialBytes), Math.max(bytes, maxBytes));
  }
}
