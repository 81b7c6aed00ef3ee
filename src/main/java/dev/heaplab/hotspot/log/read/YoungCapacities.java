package dev.heaplab.hotspot.log.read;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Infers the flags behind a young generation from the capacities that a log gives it. */
final class YoungCapacities {
  private static final long MIB = 1 << 20;
  private static final long USUAL_NEW_RATIO = 2;

  /** Sizes within this factor are one size, rounded twice. */
  private static final double SAME_SIZE = 1.03;

  private static final Flag NEW_RATIO = Flag.number("newRatio", "NewRatio", USUAL_NEW_RATIO);
  private static final Flag INITIAL_YOUNG =
      new Flag("initialYoungSize", "-XX:NewSize=", Flag.Form.SIZE, null);

  private final GenerationalDialect.Terms terms;
  private long heapBytes;
  private long firstYoungBytes;
  private long firstSurvivorBytes;
  private long mostYoungBytes;

  /** Eden with one survivor space, as the log gives it. */
  private long mostCapacityBytes;

  private boolean resized;
  private boolean survivorAssumed;

  YoungCapacities(GenerationalDialect.Terms terms) {
    this.terms = terms;
  }

  void seeHeap(long capacityBytes) {
    heapBytes = Math.max(heapBytes, capacityBytes);
  }

  /** Young's capacity leaves out the empty survivor space. Eden's is 0 if the log lacks it. */
  void see(long youngCapacity, long edenCapacity, long oldCapacity) {
    survivorAssumed = edenCapacity == 0;
    long survivor =
        survivorAssumed
            ? (youngCapacity / (terms.usualSurvivorShare() - 1)) & -terms.grainBytes()
            : youngCapacity - edenCapacity;
    long bytes = youngCapacity + survivor;
    if (firstYoungBytes == 0) {
      firstYoungBytes = bytes;
      firstSurvivorBytes = survivor;
    }
    resized |= bytes != firstYoungBytes;
    mostYoungBytes = Math.max(mostYoungBytes, bytes);
    mostCapacityBytes = Math.max(mostCapacityBytes, youngCapacity);
    seeHeap(bytes + oldCapacity);
  }

  Dialect.Geometry geometry(Dialect.Start start) {
    if (firstYoungBytes == 0) {
      return new Dialect.Geometry(
          heapBytes,
          null,
          Map.of(),
          start.limitBytes() == 0 && heapBytes > 0
              ? List.of(
                  "at this level of detail the JVM leaves a survivor space out of the heap's size,"
                      + " so heapBytes and -Xmx are a little too small")
              : List.of());
    }
    Map<Flag, Long> flags = new LinkedHashMap<>(youngFlags(start));
    List<String> warnings = new ArrayList<>();
    if (survivorAssumed) {
      warnings.add(
          "this JDK does not log the size of a survivor space, so youngBytes assumes the default"
              + " SurvivorRatio");
    } else if (firstSurvivorBytes > 0 && (start.logged() || !resized)) {
      flags.put(
          Flag.number(
              Flag.SURVIVOR_RATIO.field(),
              Flag.SURVIVOR_RATIO.name(),
              terms.usualSurvivorShare() - 2),
          survivorShare() - 2);
    }
    return new Dialect.Geometry(
        heapBytes,
        start.initialBytes() > 0 && start.initialBytes() == start.limitBytes() && start.logged()
            ? firstYoungBytes
            : flags.getOrDefault(Flag.YOUNG, mostYoungBytes),
        flags,
        warnings);
  }

  /** In a heap that can grow, a young generation that has not grown yet need not be fixed. */
  private Map<Flag, Long> youngFlags(Dialect.Start start) {
    boolean grew = (double) mostCapacityBytes > SAME_SIZE * (double) firstYoungBytes;
    if (!start.logged() || start.initialBytes() == 0) {
      return resized ? Map.of() : Map.of(Flag.YOUNG, firstYoungBytes);
    }
    if (firstYoungBytes == part(start.initialBytes(), USUAL_NEW_RATIO)) {
      return Map.of();
    }
    if (start.initialBytes() == start.limitBytes()) {
      return Map.of(Flag.YOUNG, firstYoungBytes);
    }
    long ratio = start.initialBytes() / firstYoungBytes - 1;
    if (ratio > 0
        && firstYoungBytes == part(start.initialBytes(), ratio)
        && (grew || firstYoungBytes % MIB != 0)) {
      return Map.of(NEW_RATIO, ratio);
    }
    return Map.of(grew ? INITIAL_YOUNG : Flag.YOUNG, firstYoungBytes);
  }

  private long part(long bytes, long newRatio) {
    return (bytes / (newRatio + 1)) & -terms.grainBytes();
  }

  /** Spaces are rounded down, so that several shares may fit: the default is the likeliest. */
  private long survivorShare() {
    long usual =
        Math.max(
            terms.grainBytes(),
            (firstYoungBytes / terms.usualSurvivorShare()) & -terms.grainBytes());
    return usual == firstSurvivorBytes
        ? terms.usualSurvivorShare()
        : Math.max(3, firstYoungBytes / firstSurvivorBytes);
  }
}
