package dev.heaplab.plan.serial;

import static dev.heaplab.plan.serial.SerialPlan.EDEN;
import static dev.heaplab.plan.serial.SerialPlan.FROM;
import static dev.heaplab.plan.serial.SerialPlan.OLD;
import static dev.heaplab.plan.serial.SerialPlan.TO;

import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.plan.Baseline;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The four spaces. */
final class Generations {
  final BumpSpace old;
  final BumpSpace eden;

  /** The end of the baseline, which no collection looks into. */
  final long permanentEnd;

  BumpSpace from;
  BumpSpace to;

  Generations(HeapLayout layout, SerialSettings settings) {
    old = new BumpSpace(Refs.HEAP_START, layout.heapBytes() - settings.alignedYoungBytes());
    eden = new BumpSpace(old.end(), settings.edenBytes());
    from = new BumpSpace(eden.end(), settings.survivorBytes());
    to = new BumpSpace(from.end(), settings.survivorBytes());
    Baseline baseline = settings.baseline();
    old.bump(baseline == null ? 0 : Refs.alignUp(baseline.oldBytes(), Refs.WORD_BYTES));
    permanentEnd = old.top();
  }

  boolean isOld(int ref) {
    return Refs.address(ref) < old.end();
  }

  void swapSurvivors() {
    BumpSpace emptied = from;
    from = to;
    to = emptied;
  }

  List<BumpSpace> inCompactionOrder() {
    return List.of(old, eden, from, to);
  }

  long youngUsedBytes() {
    return eden.usedBytes() + from.usedBytes() + to.usedBytes();
  }

  long usedBytes() {
    return old.usedBytes() + youngUsedBytes();
  }

  List<SpaceUsage> usage() {
    return Stream.of(old.usage(OLD), eden.usage(EDEN), from.usage(FROM), to.usage(TO))
        .sorted(Comparator.comparingLong(SpaceUsage::offset))
        .toList();
  }
}
