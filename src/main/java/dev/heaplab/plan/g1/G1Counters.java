package dev.heaplab.plan.g1;

import dev.heaplab.heap.stats.Counter;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.settings.Spelling;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What G1 counts, beside what every collector does. */
public final class G1Counters {
  public static final Counter CONCURRENT_STARTS =
      Counter.of("g1.concurrentStarts", "Pauses that began a marking cycle, undone ones too")
          .metric("g1_concurrent_starts");
  static final Counter REMARKS =
      Counter.of("g1.remarks", "Marking cycles that reached their remark").metric("g1_remarks");
  public static final Counter MIXED_COLLECTIONS =
      Counter.of("g1.mixedCollections", "Pauses that collected candidate old regions")
          .metric("g1_mixed_collections");
  public static final Counter EVACUATION_FAILURES =
      Counter.of("g1.evacuationFailures", "Pauses that found no room for some object")
          .metric("g1_evacuation_failures");
  public static final Counter EAGERLY_RECLAIMED =
      Counter.of("g1.eagerlyReclaimed", "Humongous objects that evacuating pauses freed")
          .metric("g1_eagerly_reclaimed")
          .work("eagerlyReclaimed");
  public static final Counter COPIED_TO_OLD_BYTES =
      Counter.of("g1.copiedToOldBytes", "Bytes that evacuating pauses copied to old regions")
          .metric("g1_copied_to_old_bytes")
          .work("copiedToOldBytes");
  public static final Counter REFINED_CARDS =
      Counter.of("g1.refinedCards", "Cards that were refined between pauses")
          .metric("g1_refined_cards");
  static final Counter SNAPSHOT_ENTRIES =
      Counter.of("g1.snapshotEntries", "References that the pre-barrier logged");

  public static final Counter REGION_BYTES =
      Counter.of("regions.sizeBytes", "The size of a region")
          .level("region_size_bytes", "The size of a region", Map.of());

  public static final Map<RegionKind, Counter> REGIONS = regionsOfEachKind();

  private static final String WASTE =
      "Bytes that humongous objects leave unused in their last regions";
  public static final Counter HUMONGOUS_WASTE_BYTES =
      Counter.of("regions.humongousWasteBytes", WASTE)
          .level("humongous_waste_bytes", WASTE, Map.of());

  static final List<Counter> ALL =
      Stream.of(
              List.of(
                  CONCURRENT_STARTS,
                  REMARKS,
                  MIXED_COLLECTIONS,
                  EVACUATION_FAILURES,
                  EAGERLY_RECLAIMED,
                  COPIED_TO_OLD_BYTES,
                  REFINED_CARDS,
                  SNAPSHOT_ENTRIES,
                  REGION_BYTES),
              REGIONS.values(),
              List.of(HUMONGOUS_WASTE_BYTES))
          .flatMap(Collection::stream)
          .toList();

  private G1Counters() {}

  private static Map<RegionKind, Counter> regionsOfEachKind() {
    Map<RegionKind, Counter> counters = new EnumMap<>(RegionKind.class);
    for (RegionKind kind : RegionKind.values()) {
      String name = Spelling.of(kind);
      counters.put(
          kind,
          Counter.of("regions." + name, "Regions that are " + name)
              .level("regions", "Regions of each kind", Map.of("kind", name)));
    }
    return counters;
  }
}
