package dev.heaplab.plan.serial;

import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.read.Cursor;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.read.Pause;
import dev.heaplab.hotspot.log.read.PauseLine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the sizes of Serial's generations, which stand before a pause's last line. */
final class SerialReading implements Dialect.Reading {
  private static final long USUAL_SURVIVOR_RATIO = 8;
  private static final Flag SURVIVOR_RATIO =
      new Flag("survivorRatio", "-XX:SurvivorRatio=", Flag.Form.NUMBER, USUAL_SURVIVOR_RATIO);
  private static final long SPACE_ALIGNMENT = 64 << 10;

  /** A pause that frees nothing has copied all of eden, which takes longer, or has not tried. */
  private static final double IDLE_MILLIS = 1;

  /** {@code 5K(9K)->1K(9K)}, or before JDK 14 {@code 5K->1K(9K)}. */
  private record Change(long gcId, long before, long after, long capacity) {
    static final Change NONE = new Change(LogLine.NO_ID, 0, 0, 0);

    static Change read(LogLine line, Cursor message) {
      long before = message.bytes();
      long after = message.after("->").bytes();
      long capacity = message.expect("(").bytes();
      return message.take(")") ? new Change(line.gcId(), before, after, capacity) : NONE;
    }
  }

  private Change young = Change.NONE;
  private Change eden = Change.NONE;
  private Change old = Change.NONE;
  private long failedId = LogLine.NO_ID;
  private long lastFullId = LogLine.NO_ID;
  private long heapBytes;
  private long leastYoungBytes = Long.MAX_VALUE;
  private long youngBytes;
  private long survivorBytes;
  private boolean survivorAssumed;

  @Override
  public void note(LogLine line) {
    Cursor message = line.message();
    if (message.take("DefNew: ")) {
      young = Change.read(line, message);
      eden = Change.read(line, message.expect(" Eden: "));
    } else if (message.take("Tenured: ")) {
      // At trace level, other messages begin with the same word.
      Change change = Change.read(line, message);
      old = change.equals(Change.NONE) ? old : change;
    } else if (message.take("Promotion failed")) {
      failedId = line.gcId();
    }
  }

  @Override
  public @Nullable Pause end(PauseLine line) {
    boolean full = line.name().equals("Full");
    if (!(full || line.name().equals("Young"))
        || line.remarks().size() != 1
        || line.remarks().getFirst().startsWith("G1")) {
      return null;
    }
    long gcId = line.line().gcId();
    boolean detailed = young.gcId == gcId && old.gcId == gcId;
    Pause.Outcome outcome = full ? Pause.Outcome.DONE : youngOutcome(line, detailed);
    lastFullId = full ? gcId : LogLine.NO_ID;
    heapBytes = Math.max(heapBytes, line.capacityBytes());
    String kind = full ? PauseType.FULL.name() : PauseType.YOUNG;
    if (!detailed) {
      return line.as(kind, line.remarks().getFirst(), outcome, PauseLine.Spaces.UNKNOWN);
    }
    measure();
    boolean copied = !full && outcome == Pause.Outcome.DONE;
    // The generations' lines are in KiB, and the pause's own only in MiB.
    return new PauseLine(
            line.line(),
            line.title(),
            line.name(),
            line.remarks(),
            young.before + old.before,
            young.after + old.after,
            young.capacity + old.capacity,
            line.millis())
        .as(
            kind,
            line.remarks().getFirst(),
            outcome,
            new PauseLine.Spaces(
                young.before,
                copied ? young.after : null,
                copied ? Math.max(0, old.after - old.before) : null,
                old.after));
  }

  private Pause.Outcome youngOutcome(PauseLine line, boolean detailed) {
    long gcId = line.line().gcId();
    if (lastFullId == gcId + 1) {
      return Pause.Outcome.ENCLOSING;
    }
    if (failedId == gcId) {
      return Pause.Outcome.FAILED;
    }
    if (!detailed) {
      // JDK 17 logs no generations for a young pause that a full one follows.
      boolean idle = line.beforeBytes() == line.afterBytes() && line.millis() < IDLE_MILLIS;
      return idle ? Pause.Outcome.SKIPPED : Pause.Outcome.DONE;
    }
    if (young.after == 0) {
      return Pause.Outcome.DONE;
    }
    // Only an eden that is left in use can make young fuller than a survivor space.
    boolean edenInUse = eden.gcId == gcId ? eden.after > 0 : young.after > young.capacity / 2;
    if (!edenInUse) {
      return Pause.Outcome.DONE;
    }
    return young.before == young.after && old.before == old.after
        ? Pause.Outcome.SKIPPED
        : Pause.Outcome.FAILED;
  }

  /** DefNew's capacity leaves out the empty survivor space. */
  private void measure() {
    survivorAssumed = eden.gcId != young.gcId;
    long survivor =
        survivorAssumed
            ? (young.capacity / (USUAL_SURVIVOR_RATIO + 1)) & -SPACE_ALIGNMENT
            : young.capacity - eden.capacity;
    long bytes = young.capacity + survivor;
    leastYoungBytes = Math.min(leastYoungBytes, bytes);
    heapBytes = Math.max(heapBytes, bytes + old.capacity);
    if (bytes > youngBytes) {
      youngBytes = bytes;
      survivorBytes = survivor;
    }
  }

  @Override
  public Dialect.Geometry geometry(long heapLimitBytes) {
    if (youngBytes == 0) {
      return new Dialect.Geometry(
          heapBytes,
          null,
          Map.of(),
          heapLimitBytes == 0 && heapBytes > 0
              ? List.of(
                  "at this level of detail Serial leaves a survivor space out of the heap's size,"
                      + " so heapBytes and -Xmx are a little too small")
              : List.of());
    }
    Map<Flag, Long> flags = new LinkedHashMap<>();
    List<String> warnings = new ArrayList<>();
    if (leastYoungBytes == youngBytes) {
      flags.put(Flag.YOUNG, youngBytes);
    }
    if (survivorAssumed) {
      warnings.add(
          "this JDK does not log the size of a survivor space, so youngBytes assumes the default"
              + " SurvivorRatio");
    } else if (survivorBytes > 0) {
      flags.put(SURVIVOR_RATIO, survivorRatio());
    }
    return new Dialect.Geometry(heapBytes, youngBytes, flags, warnings);
  }

  /** Spaces are rounded down, so that several ratios may fit: the default is the likeliest. */
  private long survivorRatio() {
    boolean usual = ((youngBytes / (USUAL_SURVIVOR_RATIO + 2)) & -SPACE_ALIGNMENT) == survivorBytes;
    return usual ? USUAL_SURVIVOR_RATIO : Math.max(1, youngBytes / survivorBytes - 2);
  }
}
