package dev.heaplab.input.gclog;

import dev.heaplab.hotspot.log.read.Cursor;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.hotspot.log.read.LogLine;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What every collector's log says of its JVM, mostly as it starts. */
final class JvmLines {
  private static final int MIB_SHIFT = 20;
  private static final int MAX_VERSION_LENGTH = 80;

  private final Map<Flag, Long> flags = new HashMap<>();
  private @Nullable String version;
  private boolean wideReferences;
  private boolean dropped;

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
    } else if (line.text().endsWith(" messages dropped due to async logging")) {
      dropped = true;
    } else if (line.begins("Version: ") && line.text().strip().endsWith("(release)")) {
      String name = line.text().substring(line.messageStart()).split(" ", -1)[1];
      version = name.length() <= MAX_VERSION_LENGTH ? name : null;
    }
  }

  private void set(Flag flag, long value, Cursor message) {
    if (message.matched() && value >= 0) {
      flags.put(flag, value);
    }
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
    copy(Flag.INITIAL_HEAP, all);
    copy(Flag.HEAP, all);
    if (geometry.heapBytes() > 0) {
      all.putIfAbsent(Flag.HEAP, geometry.heapBytes());
    }
    all.putAll(geometry.flags());
    List.of(Flag.MAX_TENURING_THRESHOLD, Flag.CARD_SIZE, Flag.COMPACT_HEADERS)
        .forEach(flag -> copy(flag, all));
    return all;
  }

  private void copy(Flag flag, Map<Flag, Long> to) {
    if (flags.containsKey(flag)) {
      to.put(flag, flags.get(flag));
    }
  }
}
