package dev.heaplab.plan.g1.log;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.read.Cursor;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.read.Pause;
import dev.heaplab.hotspot.log.read.PauseLine;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.settings.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads G1's counts of regions, which stand before a pause's last line. */
final class G1Reading implements Dialect.Reading {
  private static final long USUAL_REGIONS = 2048;
  private static final long MOST_USUAL_REGION_BYTES = 32 << 20;
  private static final long LEAST_REGION_BYTES = 1 << 20;
  private static final long MOST_REGION_BYTES = 512 << 20;
  private static final String FAILURE = "Evacuation Failure";
  private static final List<String> PHASES =
      List.of("Normal", "Concurrent Start", "Prepare Mixed", "Mixed", "Concurrent End");

  /** By default G1 keeps young between these percentages of the heap. */
  private static final List<Integer> YOUNG_BOUNDS = List.of(5, 60);

  /** With this share of the heap to spare, it is not for want of room that young is no larger. */
  private static final double AMPLE_ROOM = 0.15;

  private static final int PAUSES_TO_TELL = 3;

  /** {@code 59->0(61)}; the last is eden's target. */
  private record Change(long gcId, long before, long after, long next) {
    static final Change NONE = new Change(LogLine.NO_ID, 0, 0, 0);
    static final long MAX_REGIONS = 1 << 24;

    static Change read(LogLine line, Cursor message) {
      long before = message.whole();
      long after = message.expect("->").whole();
      long next = message.take("(") ? message.whole() : 0;
      return message.matched() && (before | after | next) < MAX_REGIONS
          ? new Change(line.gcId(), before, after, next)
          : NONE;
    }

    static Change of(CollectionRecord record, RegionKind kind, long next) {
      return new Change(
          record.index(),
          G1Log.noted(record, G1Log.regionsBefore(kind)),
          record.change(kind.space()).capacityBytes() / G1Log.noted(record, G1Log.REGION_BYTES),
          next);
    }
  }

  private final G1Phases phases = new G1Phases();
  private final SurvivorRatios survivorRatios = new SurvivorRatios();

  /** As the pause before left it, or 0 if that is not known. */
  private long youngTarget;

  private Change eden = Change.NONE;
  private Change survivor = Change.NONE;
  private Change old = Change.NONE;
  private Change archive = Change.NONE;
  private Change humongous = Change.NONE;
  private long failedId = LogLine.NO_ID;
  private long regionBytes;
  private boolean regionsKnown;
  private long heapBytes;
  private long mostYoung;
  private long leastYoungWithRoom = Long.MAX_VALUE;
  private long pausesWithRoom;

  G1Reading(@Nullable Long regionBytes) {
    regionsKnown = regionBytes != null;
    this.regionBytes = regionBytes == null ? 0 : regionBytes;
  }

  @Override
  public void note(LogLine line) {
    Cursor message = line.message();
    if (message.take("Eden regions: ")) {
      eden = Change.read(line, message);
    } else if (message.take("Survivor regions: ")) {
      survivor = Change.read(line, message);
    } else if (message.take("Old regions: ")) {
      old = Change.read(line, message);
    } else if (message.take("Archive regions: ")) {
      archive = Change.read(line, message);
    } else if (message.take("Humongous regions: ")) {
      humongous = Change.read(line, message);
    } else if (message.take("To-space exhausted")) {
      failedId = line.gcId();
    } else if (message.take("Heap Region Size: ") || message.take("Heap region size: ")) {
      long bytes = message.bytes();
      if (bytes >= LEAST_REGION_BYTES && bytes <= MOST_REGION_BYTES) {
        regionBytes = bytes;
        regionsKnown = true;
      }
    } else if (line.hasId()) {
      phases.note(line);
    }
  }

  @Override
  public @Nullable Pause end(PauseLine line) {
    PauseType kind = kindOf(line);
    if (kind == null) {
      return null;
    }
    long gcId = line.line().gcId();
    boolean failed = failedId == gcId;
    String cause = null;
    for (String remark : line.remarks()) {
      if (remark.startsWith(FAILURE)) {
        failed = true;
      } else if (!PHASES.contains(remark)) {
        cause = remark;
      }
    }
    phases.end(line);
    return pause(line, kind, cause, failed);
  }

  @Override
  public List<Pause> pauses(CollectionRecord record) {
    CollectionRecord.SpaceChange heap = G1Log.occupancy(record);
    List<CollectionRecord.Pause> times = record.timing().pauses();
    if (record.kind().equals(G1Log.MARKING)) {
      CollectionRecord.SpaceChange left = heap.from(heap.afterBytes(), heap.afterBytes());
      return List.of(
          PauseLine.of(record, times.getFirst(), "Remark", heap)
              .as(G1Dialect.REMARK.name(), null, Pause.Outcome.DONE, PauseLine.Spaces.UNKNOWN),
          PauseLine.of(record, times.getLast(), "Cleanup", left)
              .as(G1Dialect.CLEANUP.name(), null, Pause.Outcome.DONE, PauseLine.Spaces.UNKNOWN));
    }
    regionBytes = G1Log.noted(record, G1Log.REGION_BYTES);
    regionsKnown = true;
    eden = Change.of(record, RegionKind.EDEN, G1Log.noted(record, G1Log.EDEN_TARGET));
    survivor = Change.of(record, RegionKind.SURVIVOR, G1Log.noted(record, G1Log.SURVIVOR_LIMIT));
    old = Change.of(record, RegionKind.OLD, 0);
    humongous = Change.of(record, RegionKind.HUMONGOUS, 0);
    PauseType kind =
        record.is(CollectionKind.FULL)
            ? G1Dialect.FULL
            : G1Dialect.MIXED.name().equals(record.variant()) ? G1Dialect.MIXED : G1Dialect.YOUNG;
    return List.of(
        pause(
            PauseLine.of(record, times.getFirst(), kind.name(), heap),
            kind,
            Spelling.of(record.cause()),
            G1Log.noted(record, G1Log.FAILED_REGIONS) > 0));
  }

  private Pause pause(PauseLine line, PauseType kind, @Nullable String cause, boolean failed) {
    long gcId = line.line().gcId();
    heapBytes = Math.max(heapBytes, line.capacityBytes());
    boolean detailed = eden.gcId == gcId && survivor.gcId == gcId && old.gcId == gcId;
    return line.as(
        kind.name(),
        cause,
        failed ? Pause.Outcome.FAILED : Pause.Outcome.DONE,
        detailed ? spaces(line, kind) : PauseLine.Spaces.UNKNOWN);
  }

  /** "Initial Mark" and "Mixed" are the names from before JDK 11. */
  private static @Nullable PauseType kindOf(PauseLine line) {
    return switch (line.name()) {
      case "Young", "Initial Mark" ->
          line.remarks().contains("Mixed") ? G1Dialect.MIXED : G1Dialect.YOUNG;
      case "Mixed" -> G1Dialect.MIXED;
      case "Full" -> G1Dialect.FULL;
      case "Remark" -> G1Dialect.REMARK;
      case "Cleanup" -> G1Dialect.CLEANUP;
      default -> null;
    };
  }

  private PauseLine.Spaces spaces(PauseLine line, PauseType kind) {
    if (!regionsKnown) {
      inferRegionSize(line);
    }
    watchYoungSize(line);
    watchSurvivors(line, kind);
    return new PauseLine.Spaces(
        (eden.before + survivor.before) * regionBytes,
        kind.equals(G1Dialect.FULL) ? null : survivor.after * regionBytes,
        kind.equals(G1Dialect.YOUNG) ? Math.max(0, old.after - old.before) * regionBytes : null,
        old.after * regionBytes);
  }

  /** For a log without its head: the least size at which the regions hold what was in use. */
  private void inferRegionSize(PauseLine line) {
    long regions = eden.before + survivor.before + old.before + archive.before + humongous.before;
    long least =
        Math.clamp(
            line.beforeBytes() / Math.max(1, regions), LEAST_REGION_BYTES, MOST_REGION_BYTES);
    regionBytes = Math.max(regionBytes, Long.highestOneBit(2 * least - 1));
  }

  /** Only a pause that began at the last logged target, with room for its survivors, can tell. */
  private void watchSurvivors(PauseLine line, PauseType kind) {
    long young = eden.before + survivor.before;
    long free = line.capacityBytes() / regionBytes - young - old.before - humongous.before;
    if (kind.equals(G1Dialect.YOUNG) && young == youngTarget && survivor.next < free) {
      survivorRatios.see(young, survivor.next);
    }
    youngTarget = eden.next + survivor.after;
  }

  private void watchYoungSize(PauseLine line) {
    long young = eden.next + survivor.after;
    long regions = line.capacityBytes() / regionBytes;
    mostYoung = Math.max(mostYoung, Math.max(young, eden.before + survivor.before));
    if (regions - young - old.after - humongous.after > AMPLE_ROOM * (double) regions) {
      leastYoungWithRoom = Math.min(leastYoungWithRoom, young);
      pausesWithRoom +=
          YOUNG_BOUNDS.stream().anyMatch(percent -> young == regions * percent / 100) ? 0 : 1;
    }
  }

  @Override
  public @Nullable Long regionBytes() {
    return regionBytes == 0 ? null : regionBytes;
  }

  @Override
  public Dialect.Phases phases() {
    return phases.sums();
  }

  @Override
  public Dialect.Geometry geometry(Dialect.Start start) {
    Map<Flag, Long> flags = new LinkedHashMap<>();
    // A failed evacuation or a humongous allocation can leave young a region over its size.
    if (pausesWithRoom >= PAUSES_TO_TELL && mostYoung - leastYoungWithRoom <= 1) {
      flags.put(Flag.YOUNG, leastYoungWithRoom * regionBytes);
    }
    if (regionBytes > 0) {
      long share =
          Math.clamp(
              Math.max(heapBytes, start.limitBytes()) / USUAL_REGIONS,
              LEAST_REGION_BYTES,
              MOST_USUAL_REGION_BYTES);
      flags.put(
          new Flag(
              "regionSize",
              "-XX:G1HeapRegionSize=",
              Flag.Form.SIZE,
              Long.highestOneBit(2 * share - 1)),
          regionBytes);
    }
    survivorRatios.likeliest().ifPresent(ratio -> flags.put(Flag.SURVIVOR_RATIO, ratio));
    phases.pauseGoalMillis().ifPresent(goal -> flags.put(G1Phases.PAUSE_GOAL, goal));
    return new Dialect.Geometry(
        heapBytes,
        mostYoung == 0 ? null : flags.getOrDefault(Flag.YOUNG, mostYoung * regionBytes),
        flags,
        List.of());
  }
}
