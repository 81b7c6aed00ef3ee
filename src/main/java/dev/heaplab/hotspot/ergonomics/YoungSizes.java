package dev.heaplab.hotspot.ergonomics;

import dev.heaplab.hotspot.flags.JvmFlags;

/** The young generation of Serial and Parallel, which divide a heap in the same way. */
public record YoungSizes(long minBytes, long initialBytes, long maxBytes) {
  /** Eden and two survivors. A heap needs one grain more, for old. */
  public static final int LEAST_GRAINS = 3;

  /** Of a heap that has been rounded, in multiples of {@code grain}. */
  public static YoungSizes of(JvmFlags flags, HeapSizes heap, long newRatio, long grain, int jdk) {
    long usual = flags.werePasted() ? HeapSizes.USUAL_NEW_BYTES : 0;
    long asked = flags.number("NewSize").orElse(usual);
    // A listing has NewSize whether or not anyone gave it.
    boolean isGiven =
        flags.isOnCommandLine("NewSize")
            && !(flags.isListing() && asked == part(heap.initialBytes(), newRatio, grain));
    long room = (isGiven ? heap.initialBytes() : heap.maxBytes()) - grain;
    long floor = Math.max(LEAST_GRAINS * grain, Math.min(asked, room) & -grain);
    long ceiling =
        flags
            .number("MaxNewSize")
            .map(bytes -> Math.min(bytes, heap.maxBytes() - grain) & -grain)
            .orElse(part(heap.maxBytes(), newRatio, grain));
    boolean isField = !flags.werePasted() || (flags.has("NewSize") && !flags.isPasted("NewSize"));
    ceiling = flags.has("MaxNewSize") ? Math.max(floor, ceiling) : ceiling;
    if (jdk < 25 && !isField && !flags.isListing()) {
      floor = besideUsualOld(flags, floor, heap.maxBytes(), grain);
    }
    long max = Math.max(floor, ceiling);
    if (heap.initialBytes() == heap.maxBytes()) {
      long fixed = isGiven ? floor : max;
      return new YoungSizes(
          heap.minBytes() == heap.maxBytes() ? fixed : LEAST_GRAINS * grain, fixed, fixed);
    }
    long initial =
        isGiven ? floor : Math.clamp(part(heap.initialBytes(), newRatio, grain), floor, max);
    long min =
        Math.min(
            initial, isGiven ? heap.minBytes() - grain : part(heap.minBytes(), newRatio, grain));
    if (initial >= heap.initialBytes()) {
      initial = Math.max(min, LEAST_GRAINS * grain);
    }
    // Young takes what old may not.
    long maxOld = heap.maxBytes() - max;
    return new YoungSizes(min, Math.max(initial, heap.initialBytes() - maxOld), max);
  }

  /** JDK 17 and 21 shrink both generations alike if young leaves old less than its default. */
  private static long besideUsualOld(JvmFlags flags, long youngBytes, long heapBytes, long grain) {
    long both = youngBytes + (HeapSizes.USUAL_OLD_BYTES & -grain);
    if (both <= heapBytes) {
      return youngBytes;
    }
    if (!flags.isOnCommandLine("MaxHeapSize")) {
      throw JvmFlags.refusal(
          "leaves old so little of the heap that JDK 17 and 21 would enlarge the heap, which is not"
              + " modelled; give -Xmx, or a smaller young generation");
    }
    long shrunk = (long) ((double) youngBytes * ((double) heapBytes / (double) both));
    return Math.max(LEAST_GRAINS * grain, shrunk & -grain);
  }

  private static long part(long heapBytes, long newRatio, long grain) {
    return Math.max(grain, heapBytes / (newRatio + 1) & -grain);
  }
}
