package dev.heaplab.runtime.inspect;

import static dev.heaplab.heap.stats.Counter.BOT_HOPS;
import static dev.heaplab.heap.stats.Counter.BOT_LOOKUPS;
import static dev.heaplab.settings.InvalidSettingException.requireRange;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.heaplab.heap.memory.WorkspaceSpentException;
import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.object.BlockKind;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.stats.FreeSpace;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.heap.verify.HeapView;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.ConcurrentMarking;
import dev.heaplab.settings.DottedNames;
import dev.heaplab.settings.InvalidSettingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The questions that can be asked of a stopped heap. Offsets are in bytes from card 0. */
public final class HeapReader {
  public static final int MAX_BOT_ENTRIES = 1_000_000;

  /** How many of an object's slots a listing shows. */
  private static final int LISTED_SLOTS = 16;

  /** The census and the state of the side tables. {@code marking} is whether a cycle is open. */
  public record Stats(
      Census.Amount objects,
      Census.@Nullable Amount reachable,
      Census.@Nullable Amount floatingGarbage,
      Map<String, Long> cells,
      long committedBytes,
      List<SpaceUsage> spaces,
      CardStats cards,
      BotStats bot,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable FreeSpace freeSpace,
      boolean marking,
      Map<String, @Nullable Object> levels,
      List<String> warnings) {}

  /** The cards outside the young spaces. */
  public record CardStats(int size, long total, long used, long dirty) {}

  /** The entries in use, by kind, and the collector's lookups since the heap was made. */
  public record BotStats(long usedCards, Map<String, Long> entries, long lookups, long hops) {}

  /** A range of the block offset table. */
  public record BotPage(int cardSize, long usedCards, long from, List<Integer> entries) {}

  /**
   * The way from an offset to its block: back-skips, then the offset in {@code card}'s entry, then
   * blocks stepped over.
   */
  public record BotLookup(
      long start,
      long bytes,
      BlockKind kind,
      List<Hop> hops,
      long card,
      int entry,
      long walkFrom,
      long blocksWalked) {}

  /** One back-skip. */
  public record Hop(long card, int entry, long toCard) {}

  /** One card with its entry in the block offset table. */
  public record Card(long index, long offset, boolean dirty, int botEntry) {}

  /** One object, with the offsets that its first slots refer to. */
  public record Cell(
      long offset,
      long bytes,
      String space,
      BlockKind kind,
      String state,
      int age,
      int slots,
      List<@Nullable Long> references) {}

  private final HeapView view;
  private final HeapTables heap;
  private final Collector collector;
  private final boolean running;

  public HeapReader(Collector collector, boolean running) {
    view = collector.view();
    this.collector = collector;
    this.running = running;
    heap = view.parts().heap();
  }

  public Stats stats() {
    try {
      return stats(running ? Census.ofPresent(view) : Census.ofReachable(view), List.of());
    } catch (WorkspaceSpentException spent) {
      return stats(
          Census.ofPresent(view),
          List.of("The heap was not traced, so reachable is null. " + spent.getMessage()));
    }
  }

  private Stats stats(Census census, List<String> warnings) {
    int cardSize = heap.layout().cardSize();
    long usedCards = view.usedCards();
    Counters totals = view.parts().ledger().totals();
    return new Stats(
        census.objects(),
        census.reachable(),
        census.floatingGarbage(),
        census.cells(),
        view.parts().committed().bytes(),
        collector.spaces(),
        new CardStats(
            cardSize,
            view.cardedRanges().mapToLong(SpaceUsage::capacityBytes).sum() / cardSize,
            view.cardedRanges().mapToLong(this::cardsInUse).sum(),
            view.cardedRanges().mapToLong(this::dirtyCards).sum()),
        new BotStats(usedCards, BotCensus.of(view), totals.get(BOT_LOOKUPS), totals.get(BOT_HOPS)),
        collector.freeSpace().orElse(null),
        collector.concurrentMarking().filter(HeapReader::isOpen).isPresent(),
        levels(),
        warnings);
  }

  private Map<String, @Nullable Object> levels() {
    Map<String, Long> byPath = new LinkedHashMap<>();
    collector.levels().forEach((counter, level) -> byPath.put(counter.path(), level));
    return DottedNames.nest(byPath);
  }

  private long cardsInUse(SpaceUsage range) {
    return heap.cards().indexFrom(range.top()) - heap.cards().indexOf(range.start());
  }

  private long dirtyCards(SpaceUsage range) {
    return view.dirtyCards(
        heap.cards().indexOf(range.start()), heap.cards().indexFrom(range.top()));
  }

  private static boolean isOpen(ConcurrentMarking marking) {
    return marking.needsMarkers() || marking.isStepping();
  }

  public BotPage bot(long from, long count) {
    requireRange("count", count, 0, MAX_BOT_ENTRIES);
    return new BotPage(
        heap.layout().cardSize(),
        view.usedCards(),
        from,
        usedCards(from, count).mapToObj(this::entry).toList());
  }

  /** Up to {@code limit} cards in use, from the index {@code from}. */
  public List<Card> cards(long from, int limit) {
    return usedCards(from, limit)
        .mapToObj(
            card ->
                new Card(
                    card,
                    Refs.offsetOf(heap.cards().startOf(card)),
                    view.isDirty(card),
                    entry(card)))
        .toList();
  }

  private LongStream usedCards(long from, long count) {
    requireRange("from", from, 0, Long.MAX_VALUE);
    return LongStream.range(from, view.usedCards()).limit(count);
  }

  private int entry(long card) {
    return heap.bot().entry(view.parts().memory(), card);
  }

  public BotLookup botLookup(long offset) {
    long address = coveredAddress(offset);
    List<Hop> hops = new ArrayList<>();
    long card = heap.cards().indexOf(address);
    while (heap.bot().power(entry(card)) >= 0) {
      hops.add(
          new Hop(
              card,
              entry(card),
              card - BlockOffsetTable.cardsSkipped(heap.bot().power(entry(card)))));
      card = hops.getLast().toCard();
    }
    long walkFrom = view.blockStart(heap.cards().startOf(card));
    long block = view.blockStart(address);
    long[] walked = {0};
    view.walk(walkFrom, block, (_, _, _) -> ++walked[0] > 0);
    int shape = view.shape(block);
    return new BotLookup(
        Refs.offsetOf(block),
        view.shapes().sizeBytes(shape),
        view.shapes().kind(shape),
        hops,
        card,
        entry(card),
        Refs.offsetOf(walkFrom),
        walked[0]);
  }

  private long coveredAddress(long offset) {
    requireRange("offset", offset, 0, heap.layout().heapBytes() - 1);
    long address = Refs.HEAP_START + offset;
    SpaceUsage range = view.rangeOf(address);
    if (address < range.start() || address >= range.start() + range.capacityBytes()) {
      throw new InvalidSettingException(
          "offset", "is %d, which is in no space now; /map shows where they lie".formatted(offset));
    }
    if (!range.role().hasBot()) {
      throw new InvalidSettingException(
          "offset",
          "is %d, which is in %s; that has no BOT entries, because no card scan ever enters it"
              .formatted(offset, range.name()));
    }
    if (address >= range.top()) {
      throw new InvalidSettingException(
          "offset",
          "is %d, but must be below %d, the end of what the BOT covers there now"
              .formatted(offset, Refs.offsetOf(range.top())));
    }
    return address;
  }

  /**
   * Up to {@code limit} objects in address order, from the first that starts at or after an offset.
   */
  public List<Cell> objects(long fromOffset, int limit) {
    requireRange("from", fromOffset, 0, Long.MAX_VALUE);
    long from = Refs.HEAP_START + Math.min(fromOffset, heap.layout().heapBytes());
    List<Cell> cells = new ArrayList<>();
    for (SpaceUsage space : view.ranges()) {
      if (from < space.top() && cells.size() < limit) {
        // A range without a BOT must be walked from its start.
        long start =
            space.role().hasBot() && from > space.start() ? view.blockStart(from) : space.start();
        view.walk(
            start,
            space.top(),
            (block, shape, _) -> {
              if (block >= from && !Shapes.isFree(shape)) {
                cells.add(cell(block, shape, space));
              }
              return cells.size() < limit;
            });
      }
    }
    return cells;
  }

  private Cell cell(long object, int shape, SpaceUsage space) {
    int slots = view.shapes().slotCount(shape);
    List<@Nullable Long> references = new ArrayList<>();
    IntStream.range(0, Math.min(slots, LISTED_SLOTS))
        .mapToLong(slot -> view.referent(object, slot))
        .forEach(referent -> references.add(referent == 0 ? null : Refs.offsetOf(referent)));
    return new Cell(
        Refs.offsetOf(object),
        view.shapes().sizeBytes(shape),
        space.name(),
        view.shapes().kind(shape),
        view.state(object).apiName(),
        space.role().hasBot() ? 0 : Header.age(view.parts().memory().getLong(object)),
        slots,
        references);
  }

  /**
   * The range {@code [from, to)} in at most {@code bins} parts. {@code to} is cut off at the heap's
   * end.
   */
  public HeapMap map(long from, long to, int bins) {
    return HeapMap.of(view, from, to, bins);
  }
}
