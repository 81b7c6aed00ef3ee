package dev.heaplab.plan.g1.remset;

import static dev.heaplab.heap.stats.Counter.CARDS_SCANNED;
import static dev.heaplab.heap.stats.Counter.CARD_BYTES_SCANNED;
import static dev.heaplab.heap.stats.Counter.MARKER_FENCES;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.plan.g1.G1Counters;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.regions.Regions;
import org.jspecify.annotations.Nullable;

/** One thread's part in refinement: it turns logged cards into entries of remembered sets. */
public final class CardRefiner {
  /** Takes a card that points into the regions of a remembered set. */
  public interface Sink {
    void remember(CardSet cardSet, int card);
  }

  private final HeapTables heap;
  private final Regions regions;
  private final Participant self;
  private final Memory memory;
  private final Sink sink;

  public CardRefiner(HeapTables heap, Regions regions, Participant self, Sink sink) {
    this.heap = heap;
    this.regions = regions;
    this.self = self;
    this.sink = sink;
    memory = self.memory();
  }

  /** Refines the newest {@code maxCards} of this thread's log, and says whether there were any. */
  public boolean refine(int maxCards) {
    IntList log = self.cardLog().stack();
    int first = Math.max(0, log.size() - maxCards);
    int end = log.size();
    if (first == end) {
      return false;
    }
    for (int i = first; i < end; i++) {
      // The region may have been freed, or have become young, since the card was logged.
      if (heap.cards().isDirty(memory, log.get(i))) {
        heap.cards().clean(memory, log.get(i));
      } else {
        log.set(i, -1);
      }
    }
    // Partner: the mutator's BARRIER_FENCE. Without this, a slot can be read before the mutator
    // that is writing it can see that its card is clean.
    if (memory.fence(Site.MARKER_FENCE)) {
      self.counters().increment(MARKER_FENCES);
    }
    while (log.size() > first) {
      int card = log.pop();
      if (card >= 0) {
        scan(card);
      }
    }
    return true;
  }

  private void scan(int card) {
    long from = heap.cards().startOf(card);
    Region source = regions.of(from);
    long to = Math.min(source.top, heap.cards().startOf(card + 1L));
    self.counters().increment(G1Counters.REFINED_CARDS);
    self.counters().increment(CARDS_SCANNED);
    self.counters().add(CARD_BYTES_SCANNED, to - from);
    Shapes shapes = heap.shapes();
    long block =
        source.kind == RegionKind.HUMONGOUS
            ? source.humongousStart
            : heap.bot().blockStart(memory, self.counters(), from);
    while (block < to) {
      int shape = Header.loadShape(memory, block);
      long end = Math.min(to, shapes.slotsEnd(block, shape));
      for (long slot = Math.max(from, shapes.firstSlot(block, shape));
          slot < end;
          slot += Refs.BYTES) {
        CardSet target = setToJoin(regions, source, memory.loadInt(Site.REFERENCE_LOAD, slot));
        if (target != null) {
          sink.remember(target, card);
        }
      }
      block += shapes.sizeBytes(shape);
    }
  }

  /** The remembered set that must know of a reference from an old region, if any must. */
  @SuppressWarnings("ReferenceEquality") // the regions of one group share one set
  public static @Nullable CardSet setToJoin(Regions regions, Region source, int ref) {
    CardSet target = ref == Refs.NULL ? null : regions.of(Refs.address(ref)).cardSet;
    return target == source.cardSet ? null : target;
  }
}
