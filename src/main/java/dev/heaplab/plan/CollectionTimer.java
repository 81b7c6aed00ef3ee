package dev.heaplab.plan;

import static dev.heaplab.heap.stats.Counter.PROMOTION_FAILURES;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.metadata.CommittedMemory;
import dev.heaplab.heap.stats.Cause;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.heap.stats.CollectionRecord.Pause;
import dev.heaplab.heap.stats.CollectionRecord.Phase;
import dev.heaplab.heap.stats.CollectionRecord.SpaceChange;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.stats.Ledger;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.settings.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Times one collection, and makes its record. The ledger must be up to date at both ends. */
public final class CollectionTimer {
  private static final double NANOS_PER_MILLI = 1e6;

  private final String kind;
  private final Cause cause;
  private final Ledger ledger;
  private final CommittedMemory committed;
  private final Counters countsBefore;
  private final List<SpaceUsage> spacesBefore;
  private final List<Pause> pauses = new ArrayList<>();
  private final List<Phase> phases = new ArrayList<>();
  private final Map<String, Long> notes = new LinkedHashMap<>();
  private @Nullable String variant;
  private long pauseStart;
  private long phaseStart;
  private @Nullable Integer tenuringThreshold;
  private @Nullable Long floatingGarbageBytes;
  private CollectionObserver observer;

  /** Begins the collection's first pause. */
  public CollectionTimer(
      CollectionKind kind,
      Cause cause,
      HeapParts parts,
      List<SpaceUsage> spaces,
      CollectionObserver observer) {
    this(Spelling.of(kind), cause, parts, spaces, observer);
  }

  /** The same for a kind that cannot be requested. */
  public CollectionTimer(
      String kind,
      Cause cause,
      HeapParts parts,
      List<SpaceUsage> spaces,
      CollectionObserver observer) {
    this.kind = kind;
    this.cause = cause;
    this.observer = observer;
    ledger = parts.ledger();
    committed = parts.committed();
    countsBefore = ledger.totals();
    spacesBefore = spaces;
    pauseStart = observer.nanos();
    phaseStart = pauseStart;
  }

  public boolean is(CollectionKind wanted) {
    return kind.equals(Spelling.of(wanted));
  }

  public void setVariant(String name) {
    variant = name;
  }

  /** Adds a figure of the collector's own to the record's {@code work}. */
  public void note(String name, long value) {
    notes.put(name, value);
  }

  /** Adds a phase that ran beside the mutators, and ended when this pause began. */
  public void addConcurrentPhase(String name, long nanos) {
    phases.add(new Phase(name, true, nanos / NANOS_PER_MILLI));
  }

  /** Ends the current pause, and begins another at once. */
  public void nextPause() {
    endPause();
    pauseStart = phaseStart;
  }

  /**
   * Ends a phase of the current pause, which began when the last one ended. Returns its
   * nanoseconds.
   */
  public long endPhase(String name) {
    return endPhase(name, false);
  }

  private long endPhase(String name, boolean concurrent) {
    long nanos = observer.nanos() - phaseStart;
    phases.add(new Phase(name, concurrent, nanos / NANOS_PER_MILLI));
    phaseStart += nanos;
    return nanos;
  }

  public void endPause() {
    pauses.add(
        new Pause(pauseStart / NANOS_PER_MILLI, (phaseStart - pauseStart) / NANOS_PER_MILLI));
  }

  /** Ends the phase that ran beside the mutators, and begins another pause. */
  public void endConcurrentPhase(String name) {
    endPhase(name, true);
    pauseStart = phaseStart;
  }

  /** Carries the collection into a later run, which is not charged for the earlier one's times. */
  public void continueIn(CollectionObserver later) {
    observer = later;
    pauses.clear();
    phases.clear();
    phaseStart = later.nanos();
  }

  public void setTenuringThreshold(int threshold) {
    tenuringThreshold = threshold;
  }

  public void setFloatingGarbageBytes(long bytes) {
    floatingGarbageBytes = bytes;
  }

  /** Ends the last pause, and gives the observer the record. */
  public CollectionRecord finish(Collector collector) {
    endPause();
    CollectionRecord record = soFar(collector);
    observer.record(record);
    return record;
  }

  /** The record as it stands, from which a policy can tell what its own pause costs. */
  public CollectionRecord soFar(Collector collector) {
    Counters counts = ledger.totals().since(countsBefore);
    return new CollectionRecord(
        observer.collectionsSoFar(),
        kind,
        variant,
        cause,
        counts.get(PROMOTION_FAILURES) > 0,
        collector.spaces().stream().map(this::change).toList(),
        committed.bytes(),
        ledger.populations(),
        work(counts),
        tenuringThreshold,
        collector.freeSpace().orElse(null),
        floatingGarbageBytes,
        new CollectionRecord.Timing(
            pauses.isEmpty() ? pauseStart / NANOS_PER_MILLI : pauses.getFirst().startMillis(),
            pauses.stream().mapToDouble(Pause::millis).sum(),
            List.copyOf(pauses),
            List.copyOf(phases)));
  }

  private Map<String, Long> work(Counters counts) {
    Map<String, Long> work = new LinkedHashMap<>();
    for (Counter counter : observer.counters()) {
      if (counter.workName() != null) {
        work.put(counter.workName(), counts.get(counter));
      }
    }
    work.putAll(notes);
    return work;
  }

  /** Matches by name, because the survivors change places. */
  private SpaceChange change(SpaceUsage after) {
    SpaceUsage before =
        spacesBefore.stream()
            .filter(space -> space.name().equals(after.name()))
            .findFirst()
            .orElseThrow();
    return new SpaceChange(
        after.name(),
        before.capacityBytes(),
        after.capacityBytes(),
        before.usedBytes(),
        after.usedBytes());
  }
}
