package dev.heaplab.runtime.inspect;

import static dev.heaplab.settings.InvalidSettingException.requireRange;
import static java.util.Objects.requireNonNullElse;

import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.heap.verify.HeapView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * A picture of a heap whose cost depends on the number of bins, and hardly on the heap's size.
 *
 * @param heapBytes its largest size, and so the end of its offsets
 * @param bins none for addresses that no space has now
 * @param sampled whether bins are too large to walk, so that their bytes are scaled from samples
 */
public record HeapMap(
    long from,
    long to,
    long binBytes,
    long heapBytes,
    long committedBytes,
    int cardSize,
    boolean sampled,
    List<SpaceUsage> spaces,
    List<Bin> bins) {

  public static final int MAX_BINS = 16_384;

  private static final int SAMPLES_PER_BIN = 4;
  private static final int SAMPLE_BYTES = 1024;
  private static final int FEW_BLOCKS = 8;
  private static final long MAX_WALK_BYTES = 8 << 20;

  /**
   * The bytes of objects in each state that occurs; the rest of the bin is free, filler or
   * baseline.
   */
  public record Bin(long offset, Map<String, Long> bytes, long dirtyCards) {}

  static HeapMap of(HeapView view, long from, long wantedTo, int bins) {
    HeapLayout layout = view.parts().heap().layout();
    requireRange("bins", bins, 1, MAX_BINS);
    requireRange("from", from, 0, layout.heapBytes() - 1);
    requireRange("to", wantedTo, from + 1, Long.MAX_VALUE);
    long to = Math.min(wantedTo, layout.heapBytes());
    long committedBytes = view.parts().committed().bytes();
    long binBytes = Refs.alignUp(Math.ceilDiv(to - from, bins), Refs.WORD_BYTES);
    if (wantedTo > to && committedBytes < layout.heapBytes()) {
      // The whole of a heap that can grow: as fine as what it has now allows.
      binBytes = Math.max(Refs.WORD_BYTES, Long.highestOneBit(committedBytes / bins));
      while (offsets(view, from, to, binBytes).count() > bins) {
        binBytes *= 2;
      }
    }
    long step = binBytes;

    NavigableMap<Long, Long> fillers =
        youngFillers(view, Refs.HEAP_START + from, Refs.HEAP_START + to);
    List<Bin> parts =
        offsets(view, from, to, step)
            .mapToObj(
                offset ->
                    bin(
                        view,
                        fillers,
                        Refs.HEAP_START + offset,
                        Refs.HEAP_START + Math.min(to, offset + step)))
            .toList();
    return new HeapMap(
        from,
        to,
        binBytes,
        layout.heapBytes(),
        committedBytes,
        layout.cardSize(),
        binBytes > SAMPLES_PER_BIN * SAMPLE_BYTES,
        joined(view.ranges()),
        parts);
  }

  /** Of the bins that overlap a space. */
  private static LongStream offsets(HeapView view, long from, long to, long binBytes) {
    return view.ranges().stream()
        .filter(range -> range.offset() < to && range.offset() + range.capacityBytes() > from)
        .flatMapToLong(
            range ->
                LongStream.range(
                    Math.max(0, range.offset() - from) / binBytes,
                    Math.ceilDiv(
                        Math.min(to, range.offset() + range.capacityBytes()) - from, binBytes)))
        .distinct()
        .map(index -> from + index * binBytes);
  }

  /** Makes one range of neighbours that belong to the same space. */
  private static List<SpaceUsage> joined(List<SpaceUsage> ranges) {
    List<SpaceUsage> joined = new ArrayList<>();
    for (SpaceUsage range : ranges) {
      boolean continues = !joined.isEmpty() && joined.getLast().continuesIn(range);
      joined.add(continues ? joined.removeLast().followedBy(range) : range);
    }
    return joined;
  }

  /**
   * From the start of each unused buffer's end to its end. A young range has no BOT to enter it by,
   * so they are found only as far as a walk from its start is cheap.
   */
  private static NavigableMap<Long, Long> youngFillers(HeapView view, long from, long to) {
    NavigableMap<Long, Long> fillers = new TreeMap<>();
    long budget = MAX_WALK_BYTES;
    for (SpaceUsage range : view.rangesOver(from, to)) {
      long end = Math.min(to, range.top());
      if (!range.role().hasBot() && end - range.start() <= budget) {
        budget -= end - range.start();
        view.walk(
            range.start(),
            end,
            (block, shape, sizeBytes) -> {
              if (Shapes.isFree(shape)) {
                fillers.put(block, block + sizeBytes);
              }
              return true;
            });
      }
    }
    return fillers;
  }

  private static Bin bin(HeapView view, NavigableMap<Long, Long> fillers, long start, long end) {
    double[] bytes = new double[CellState.ALL.size()];
    long dirtyCards = 0;
    CardTable cards = view.parts().heap().cards();
    for (SpaceUsage range : view.rangesOver(start, end)) {
      long from = Math.max(start, range.start());
      long to = Math.min(end, range.top());
      if (from < to && range.role().hasBot()) {
        sample(view, from, to, bytes);
        dirtyCards += view.dirtyCards(cards.indexOf(from), cards.indexFrom(to));
      } else if (from < to) {
        // Whatever else a young range holds is white.
        bytes[CellState.NEW_WHITE.code()] += (double) (to - from);
        for (Map.Entry<Long, Long> filler :
            fillers.subMap(requireNonNullElse(fillers.floorKey(from), from), to).entrySet()) {
          bytes[CellState.NEW_WHITE.code()] -=
              overlap(from, to, filler.getKey(), filler.getValue());
        }
      }
    }
    Map<String, Long> byState = new LinkedHashMap<>();
    for (CellState state : CellState.ALL) {
      if (bytes[state.code()] > 0) {
        byState.put(state.apiName(), (long) bytes[state.code()]);
      }
    }
    return new Bin(Refs.offsetOf(start), byState, dirtyCards);
  }

  private static void sample(HeapView view, long start, long end, double[] bytes) {
    if (end - start > SAMPLES_PER_BIN * SAMPLE_BYTES && countFew(view, start, end, bytes)) {
      return;
    }
    long stride = Math.max(SAMPLE_BYTES, Math.ceilDiv(end - start, SAMPLES_PER_BIN));
    for (long next = start; next < end; next += stride) {
      long from = next;
      long to = Math.min(end, from + SAMPLE_BYTES);
      double scale = (double) Math.min(stride, end - from) / (to - from);
      view.walk(
          view.blockStart(from),
          to,
          (block, shape, sizeBytes) -> {
            if (!Shapes.isFree(shape)) {
              bytes[view.state(block).code()] +=
                  scale * overlap(from, to, block, block + sizeBytes);
            }
            return true;
          });
    }
  }

  /** Counts a range of a few large blocks exactly, since samples would miss where those end. */
  private static boolean countFew(HeapView view, long start, long end, double[] bytes) {
    double[] exact = new double[bytes.length];
    int[] blocks = {0};
    view.walk(
        view.blockStart(start),
        end,
        (block, shape, sizeBytes) -> {
          if (!Shapes.isFree(shape)) {
            exact[view.state(block).code()] += overlap(start, end, block, block + sizeBytes);
          }
          return ++blocks[0] <= FEW_BLOCKS;
        });
    if (blocks[0] > FEW_BLOCKS) {
      return false;
    }
    Arrays.setAll(bytes, state -> bytes[state] + exact[state]);
    return true;
  }

  private static double overlap(long from, long to, long otherFrom, long otherTo) {
    return (double) Math.max(0, Math.min(to, otherTo) - Math.max(from, otherFrom));
  }
}
