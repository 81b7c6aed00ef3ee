package dev.heaplab.heap.stats;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that is counted. This declaration is all that results, sweeps, collection records and
 * metrics need. The constants are those of every heap, and a plan may declare more.
 *
 * @param index its place in {@link Counters}; a record's field, so that the JIT folds it
 * @param path its dotted name in a run's result
 * @param workName its name in a collection's record, if it has one
 * @param series its metric, if it has one
 */
public record Counter(
    int index, String path, String help, @Nullable String workName, @Nullable Series series) {

  /**
   * A Prometheus series.
   *
   * @param name without {@code heaplab_} and {@code _total}
   * @param isGauge whether it is a level, which is not summed over time
   */
  public record Series(String name, String help, Map<String, String> labels, boolean isGauge) {
    public String fullName() {
      return "heaplab_" + name + (isGauge ? "" : "_total");
    }
  }

  /** How many counters all plans together may declare. */
  static final int CAPACITY = 64;

  private static final AtomicInteger NEXT_INDEX = new AtomicInteger();
  private static final List<Counter> COMMON = new ArrayList<>();

  public static final Counter ALLOCATED_OBJECTS =
      of("allocatedObjects", "Objects allocated").common();
  public static final Counter ALLOCATED_BYTES =
      of("allocatedBytes", "Bytes allocated").metric("allocated_bytes").common();
  public static final Counter REFERENCE_STORES =
      of("referenceStores", "References stored by mutators").metric("reference_stores").common();
  public static final Counter YOUNG_COLLECTIONS =
      of("youngCollections", "Young collections that succeeded").collections("young").common();
  public static final Counter PROMOTION_FAILURES =
      of("promotionFailures", "Young collections that found no room in the old space")
          .metric("promotion_failures")
          .common();
  public static final Counter FULL_COLLECTIONS =
      of("fullCollections", "Full collections").collections("full").common();
  public static final Counter PROMOTED_BYTES =
      of("promotedBytes", "Bytes promoted to the old space")
          .metric("promoted_bytes")
          .work("promotedBytes")
          .common();
  public static final Counter SURVIVOR_COPIED_BYTES =
      of("survivorCopiedBytes", "Bytes copied to a survivor space")
          .work("survivorCopiedBytes")
          .common();
  public static final Counter RECLAIMED_BYTES =
      of("reclaimedBytes", "Bytes that collections freed").work("reclaimedBytes").common();

  /** A level and not a sum: it is filled in when a run ends. */
  public static final Counter OLD_USED_BYTES =
      of("oldUsedBytes", "Bytes that count as old at the end").common();

  public static final Counter COMMITTED_BYTES =
      of("committedBytes", "The heap's committed size at the end")
          .level("committed_bytes", "The memory that the heap has committed", Map.of())
          .common();

  /** Of the sizes before and after each collection, which are those that a GC log shows. */
  public static final Counter PEAK_COMMITTED_BYTES =
      of("peakCommittedBytes", "The heap's largest committed size").common();

  public static final Counter VERIFIED_COLLECTIONS =
      of("verifiedCollections", "Collections that the verifier checked").common();
  public static final Counter CARDS_DIRTIED =
      of("cards.dirtied", "The barrier's stores to the card table")
          .metric("cards_dirtied")
          .common();
  public static final Counter CARDS_SCANNED =
      of("cards.scanned", "Cards scanned by the collector")
          .metric("cards_scanned")
          .work("cardsScanned")
          .common();
  public static final Counter CARD_BYTES_SCANNED =
      of("cards.scannedBytes", "Bytes under the scanned cards").common();
  public static final Counter BOT_LOOKUPS =
      of("bot.lookups", "Lookups in the block offset table")
          .metric("bot_lookups")
          .work("botLookups")
          .common();
  public static final Counter BOT_HOPS =
      of("bot.hops", "Back-skips that those lookups took").work("botHops").common();
  public static final Counter REGREYED =
      of("cells.regreyed", "Changes from black to OldGrey").common();
  public static final Counter BARRIER_SLOW_PATHS =
      of("barrier.slowPaths", "Stores that left the barrier's fast path").common();
  public static final Counter BARRIER_FENCES =
      of("barrier.fences", "Fences that mutators executed").common();
  public static final Counter MARKED_OBJECTS =
      of("marking.markedObjects", "Objects marked").work("markedObjects").common();
  public static final Counter RESCANNED_OBJECTS =
      of("marking.rescannedObjects", "Objects scanned again because a barrier recorded them")
          .work("rescannedObjects")
          .common();
  public static final Counter RESCANNED_SLOTS =
      of("marking.rescannedSlots", "Slots of those objects that were scanned").common();
  public static final Counter MARKER_FENCES =
      of("marking.fences", "Fences that the collector executed").common();

  /** A measurement, and so in a run's timing and not in its result. */
  public static final Counter REMEMBERED_SET_NANOS =
      of("cardScanNanos", "Time spent on the remembered set");

  /** Declares a counter. Keep it in a constant, since each call takes a place for good. */
  public static Counter of(String path, String help) {
    return new Counter(
        Objects.checkIndex(NEXT_INDEX.getAndIncrement(), CAPACITY), path, help, null, null);
  }

  /** Also exported to Prometheus. */
  public Counter metric(String name) {
    return new Counter(index, path, help, workName, new Series(name, help, Map.of(), false));
  }

  /** Not a sum but a present amount, which a collector gives when asked. Exported as a gauge. */
  public Counter level(String name, String sharedHelp, Map<String, String> labels) {
    return new Counter(index, path, help, workName, new Series(name, sharedHelp, labels, true));
  }

  private Counter collections(String kind) {
    Series collections =
        new Series("collections", "Collections that succeeded", Map.of("kind", kind), false);
    return new Counter(index, path, help, workName, collections);
  }

  /** Also in each collection's record. */
  public Counter work(String name) {
    return new Counter(index, path, help, name, series);
  }

  private Counter common() {
    COMMON.add(this);
    return this;
  }

  /** The counters of every heap, followed by a plan's own. */
  public static List<Counter> commonAnd(List<Counter> own) {
    return Stream.concat(COMMON.stream(), own.stream()).toList();
  }
}
