package dev.heaplab.hotspot.log.survey;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.log.read.Cursor;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.write.LogFormat;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What every collector's log says of its JVM, mostly as it starts. */
final class JvmLines {
  private static final int MIB_SHIFT = 20;
  private static final int MAX_VERSION_LENGTH = 80;

  /** The flags that shape the heap of any collector, beside its young size. */
  static final List<Flag> COMMON_FLAGS =
      List.of(Flag.INITIAL_HEAP, Flag.MAX_TENURING_THRESHOLD, Flag.CARD_SIZE, Flag.COMPACT_HEADERS);

  /** Up to this many processors, each gets a GC thread; beyond it five in eight do. */
  private static final long FULLY_USED_PROCESSORS = 8;

  private final Map<Flag, Long> flags = new HashMap<>();
  private @Nullable String version;
  private boolean wideReferences;
  private boolean dropped;
  private boolean simulated;
  private long minimumBytes;
  private long memoryBytes;
  private long processors;
  private long workers;

  void note(LogLine line) {
    Cursor message = line.message();
    if (line.hasId()) {
      if (message.take("Desired survivor size ")) {
        message.after("(max threshold ");
        set(Flag.MAX_TENURING_THRESHOLD, message.whole(), message);
      }
    } else if (message.take("Heap Max Capacity: ")) {
      set(Flag.HEAP, message.bytes(), message);
    } else if (message.take("Heap Initial Capacity: ")) {
      set(Flag.INITIAL_HEAP, message.bytes(), message);
    } else if (message.take("Heap Min Capacity: ")) {
      minimumBytes = message.bytes();
    } else if (processors > 0 && memoryBytes == 0 && message.take("Memory: ")) {
      memoryBytes = message.bytes();
    } else if (processors == 0 && message.take("CPUs: ")) {
      processors = message.after(" total, ").whole();
    } else if (message.take("Parallel Workers: ")) {
      workers = message.whole();
    } else if (message.take(LogFormat.SIMULATED)) {
      simulated = true;
    } else if (message.take("Heap address: ") && !flags.containsKey(Flag.HEAP)) {
      set(Flag.HEAP, message.after("size: ").whole() << MIB_SHIFT, message);
    } else if (message.take("Minimum heap ")) {
      set(Flag.INITIAL_HEAP, message.after("Initial heap ").whole(), message);
      set(Flag.HEAP, message.after("Maximum heap ").whole(), message);
    } else if (message.take("CardTable entry size: ")) {
      set(Flag.CARD_SIZE, message.whole(), message);
    } else if (message.take("UseCompressedClassPointers ")) {
      set(Flag.COMPACT_HEADERS, message.after("UseCompactObjectHeaders ").whole(), message);
    } else if (message.take("Compressed Oops: Disabled")) {
      wideReferences = true;
    } else if (line.text().contains(" messages dropped due to async logging")) {
      dropped = true;
    } else if (line.begins("Version: ") && line.text().contains(" (release)")) {
      String name = line.text().substring(line.messageStart()).split(" ", -1)[1];
      version = name.length() <= MAX_VERSION_LENGTH ? name : null;
    }
  }

  private void set(Flag flag, long value, Cursor message) {
    if (message.matched() && value >= 0) {
      flags.put(flag, value);
    }
  }

  /** For a simulated heap, whose settings are named as {@link Flag#field} is. */
  void assume(Map<String, Long> settings) {
    for (Flag flag : List.of(Flag.INITIAL_HEAP, Flag.HEAP)) {
      Optional.ofNullable(settings.get(flag.field())).ifPresent(value -> flags.put(flag, value));
    }
  }

  @Nullable Machine machine() {
    return memoryBytes > 0 && processors > 0 && processors <= Short.MAX_VALUE
        ? new Machine(memoryBytes, (int) processors)
        : null;
  }

  boolean isSimulated() {
    return simulated;
  }

  Dialect.Start start(boolean logged) {
    return new Dialect.Start(logged, flags.getOrDefault(Flag.INITIAL_HEAP, 0L), heapLimitBytes());
  }

  @Nullable String version() {
    return version;
  }

  boolean hasWideReferences() {
    return wideReferences;
  }

  boolean hasDroppedLines() {
    return dropped;
  }

  /** 0 if the log does not give it. */
  long heapLimitBytes() {
    return flags.getOrDefault(Flag.HEAP, 0L);
  }

  /** With the collector's own, in the order of a command line. */
  Map<Flag, Long> flags(Dialect.Geometry geometry) {
    Map<Flag, Long> all = new LinkedHashMap<>();
    Long initial = flags.get(Flag.INITIAL_HEAP);
    if (initial != null) {
      all.put(
          minimumBytes > 0 && minimumBytes < initial ? Flag.SHRINKABLE_HEAP : Flag.INITIAL_HEAP,
          initial);
    }
    copy(Flag.HEAP, all);
    if (geometry.heapBytes() > 0) {
      all.putIfAbsent(Flag.HEAP, geometry.heapBytes());
    }
    all.putAll(geometry.flags());
    List.of(Flag.MAX_TENURING_THRESHOLD, Flag.CARD_SIZE, Flag.COMPACT_HEADERS)
        .forEach(flag -> copy(flag, all));
    if (workers > 0 && processors > 0) {
      long beyond = Math.max(0, processors - FULLY_USED_PROCESSORS);
      long usual = processors - beyond + 5 * beyond / 8;
      if (workers != usual) {
        all.put(Flag.number("parallelGCThreads", "ParallelGCThreads", usual), workers);
      }
    }
    return all;
  }

  private void copy(Flag flag, Map<Flag, Long> to) {
    if (flags.containsKey(flag)) {
      to.put(flag, flags.get(flag));
    }
  }
}
