package dev.heaplab.collector.generational;

import dev.heaplab.collector.SpaceUsage;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Space;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The four spaces. */
final class Generations {
  final Space old;
  final Space eden;

  /** The end of the baseline, which no collection looks into. */
  final long permanentEnd;

  Space from;
  Space to;

  Generations(HeapLayout layout, GenerationalSettings settings) {
    old = new Space(HeapLayout.START, layout.heapBytes() - settings.alignedYoungBytes());
    eden = new Space(old.end(), settings.edenBytes());
    from = new Space(eden.end(), settings.survivorBytes());
    to = new Space(from.end(), settings.survivorBytes());
    Baseline baseline = settings.baseline();
    old.bump(baseline == null ? 0 : Refs.alignUp(baseline.oldBytes(), Refs.WORD_BYTES));
    permanentEnd = old.top();
  }

  boolean isOld(int ref) {
    return Refs.address(ref) < old.end();
  }

  void swapSurvivors() {
    Space emptied = from;
    from = to;
    to = emptied;
  }

  List<Space> inCompactionOrder() {
    return List.of(old, eden, from, to);
  }

  long youngUsedBytes() {
    return eden.usedBytes() + from.usedBytes() + to.usedBytes();
  }

  long usedBytes() {
    return old.usedBytes() + youngUsedBytes();
  }

  List<SpaceUsage> usage() {
    return Stream.of(usage("old", old), usage("eden", eden), usage("from", from), usage("to", to))
        .sorted(Comparator.comparingLong(SpaceUsage::offset))
        .toList();
  }

  private static SpaceUsage usage(String name, Space space) {
    long used = space.usedBytes();
    return new SpaceUsage(
        name, HeapLayout.offsetOf(space.start()), space.capacityBytes(), used, used);
  }
}
