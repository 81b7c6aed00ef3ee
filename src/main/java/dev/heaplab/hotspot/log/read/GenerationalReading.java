package dev.heaplab.hotspot.log.read;

import static dev.heaplab.hotspot.log.read.GenerationalDialect.EDEN;
import static dev.heaplab.hotspot.log.read.GenerationalDialect.FROM;
import static dev.heaplab.hotspot.log.read.GenerationalDialect.OLD;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.settings.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the sizes of eden, the survivor space and old, which Serial and Parallel write before a
 * pause's last line.
 */
final class GenerationalReading implements Dialect.Reading {
  private static final long WHOLE_KIB = -1L << 10;

  /** A pause that frees nothing has copied all of eden, which takes longer, or has not tried. */
  private static final double IDLE_MILLIS = 1;

  /** {@code 5K(9K)->1K(9K)}, or before JDK 14 {@code 5K->1K(9K)}. */
  private record Change(long gcId, long before, long capacityBefore, long after, long capacity) {
    static final Change NONE = new Change(LogLine.NO_ID, 0, 0, 0, 0);

    static Change read(LogLine line, Cursor message) {
      long before = message.bytes();
      long capacityBefore = message.take("(") ? message.bytes() : 0;
      long after = message.after("->").bytes();
      long capacity = message.expect("(").bytes();
      return message.take(")")
          ? new Change(
              line.gcId(), before, capacityBefore > 0 ? capacityBefore : capacity, after, capacity)
          : NONE;
    }

    static Change of(CollectionRecord record, SpaceKind... spaces) {
      CollectionRecord.SpaceChange change = record.change(spaces);
      return new Change(
          record.index(),
          change.beforeBytes() & WHOLE_KIB,
          change.capacityBytes(),
          change.afterBytes() & WHOLE_KIB,
          change.capacityBytes());
    }
  }

  private final GenerationalDialect.Terms terms;
  private final YoungCapacities sizes;
  private Change young = Change.NONE;
  private Change eden = Change.NONE;
  private Change old = Change.NONE;
  private long failedId = LogLine.NO_ID;
  private long lastFullId = LogLine.NO_ID;

  GenerationalReading(GenerationalDialect.Terms terms) {
    this.terms = terms;
    sizes = new YoungCapacities(terms);
  }

  @Override
  public void note(LogLine line) {
    Cursor message = line.message();
    if (message.take(terms.young())) {
      young = Change.read(line, message);
      eden = Change.read(line, message.expect(" Eden: "));
    } else if (takesOld(message)) {
      // At trace level, other messages begin with the same word.
      Change change = Change.read(line, message);
      old = change.equals(Change.NONE) ? old : change;
    } else if (message.take("Promotion failed")) {
      failedId = line.gcId();
    }
  }

  private boolean takesOld(Cursor message) {
    for (String name : terms.old()) {
      if (message.take(name)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public @Nullable Pause end(PauseLine line) {
    if (!(line.name().equals("Full") || line.name().equals("Young"))
        || line.remarks().size() != 1
        || line.remarks().getFirst().startsWith("G1")) {
      return null;
    }
    return pause(line, line.remarks().getFirst());
  }

  @Override
  public List<Pause> pauses(CollectionRecord record) {
    young = Change.of(record, EDEN, FROM);
    eden = Change.of(record, EDEN);
    old = Change.of(record, OLD);
    failedId = record.promotionFailed() ? record.index() : failedId;
    String name = record.is(CollectionKind.FULL) ? "Full" : "Young";
    return List.of(
        pause(
            PauseLine.of(
                record, record.timing().pauses().getFirst(), name, record.change(OLD, EDEN, FROM)),
            Spelling.of(record.cause())));
  }

  private Pause pause(PauseLine line, String cause) {
    boolean full = line.name().equals("Full");
    long gcId = line.line().gcId();
    boolean detailed = young.gcId == gcId && old.gcId == gcId;
    Pause.Outcome outcome = full ? Pause.Outcome.DONE : youngOutcome(line, detailed);
    lastFullId = full ? gcId : LogLine.NO_ID;
    String kind = full ? PauseType.FULL : PauseType.YOUNG;
    sizes.seeHeap(line.capacityBytes());
    if (!detailed) {
      return line.as(kind, cause, outcome, PauseLine.Spaces.UNKNOWN);
    }
    boolean hasEden = eden.gcId == gcId;
    sizes.see(young.capacityBefore, hasEden ? eden.capacityBefore : 0, old.capacityBefore);
    sizes.see(young.capacity, hasEden ? eden.capacity : 0, old.capacity);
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
            cause,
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
      return idle && terms.logsSkippedPauses() ? Pause.Outcome.SKIPPED : Pause.Outcome.DONE;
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

  @Override
  public Dialect.Geometry geometry(Dialect.Start start) {
    return sizes.geometry(start);
  }
}
