package dev.heaplab.simulation;

import static dev.heaplab.memory.InvalidSettingException.requireRange;

import dev.heaplab.collector.SpaceUsage;
import dev.heaplab.heap.CardTable;
import dev.heaplab.heap.CellState;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Shapes;
import dev.heaplab.verify.HeapView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * A picture of a heap whose cost depends on the number of bins, and hardly on the heap's size.
 *
 * @param sampled whether bins are too large to walk, so that their bytes are scaled from samples
 */
public record HeapMap(
    long from,
    long to,
    long binBytes,
    int cardSize,
    boolean sampled,
    List<SpaceUsage> spaces,
    List<Bin> bins) {

  public static final int MAX_BINS = 16_384;

  private static final int SAMPLES_PER_BIN = 4;
  private static final int SAMPLE_BYTES = 1024;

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
    long binBytes = Refs.alignUp(Math.ceilDiv(to - from, bins), Refs.WORD_BYTES);
    List<Bin> parts =
        LongStream.iterate(from, offset -> offset < to, offset -> offset + binBytes)
            .mapToObj(
                offset ->
                    bin(
                        view,
                        HeapLayout.START + offset,
                        HeapLayout.START + Math.min(to, offset + binBytes)))
            .toList();
    return new HeapMap(
        from,
        to,
        binBytes,
        layout.cardSize(),
        binBytes > SAMPLES_PER_BIN * SAMPLE_BYTES,
        view.spaces(),
        parts);
  }

  private static Bin bin(HeapView view, long start, long end) {
    double[] bytes = new double[CellState.ALL.size()];
    long cardedEnd = Math.min(end, HeapView.top(view.cardedSpace()));
    long dirtyCards = 0;
    if (start < cardedEnd) {
      sample(view, start, cardedEnd, bytes);
      CardTable cards = view.parts().heap().cards();
      dirtyCards = view.dirtyCards(cards.indexOf(start), cards.indexFrom(cardedEnd));
    }
    // The other spaces are young, so whatever they hold is white.
    for (SpaceUsage young : view.spaces().subList(1, view.spaces().size())) {
      bytes[CellState.NEW_WHITE.code()] +=
          overlap(start, end, HeapView.start(young), HeapView.top(young));
    }
    Map<String, Long> byState = new LinkedHashMap<>();
    for (CellState state : CellState.ALL) {
      if (bytes[state.code()] > 0) {
        byState.put(state.apiName(), (long) bytes[state.code()]);
      }
    }
    return new Bin(HeapLayout.offsetOf(start), byState, dirtyCards);
  }

  private static void sample(HeapView view, long start, long end, double[] bytes) {
    long stride = Math.max(SAMPLE_BYTES, Math.ceilDiv(end - start, SAMPLES_PER_BIN));
    for (long next = start; next < end; next += stride) {
      long from = next;
      long to = Math.min(end, from + SAMPLE_BYTES);
      double scale = (double) Math.min(stride, end - from) / (to - from);
      view.walk(
          HeapReader.blockStart(view, from),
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

  private static double overlap(long from, long to, long otherFrom, long otherTo) {
    return (double) Math.max(0, Math.min(to, otherTo) - Math.max(from, otherFrom));
  }
}
