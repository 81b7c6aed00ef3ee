package dev.heaplab.plan.concurrent;

import static dev.heaplab.heap.stats.Counter.RECLAIMED_BYTES;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.hotspot.log.write.LogLines;
import java.util.List;

/** Cycles as CMS logged them: it was the HotSpot collector with an initial mark and a remark. */
final class CmsLog implements LogFormat {
  @Override
  public String collectorName() {
    return "Concurrent Mark Sweep";
  }

  @Override
  public void write(CollectionRecord record, LogLines lines) {
    CollectionRecord.SpaceChange heap = record.change(ConcurrentPlan.HEAP);
    List<CollectionRecord.Pause> pauses = record.timing().pauses();
    CollectionRecord.Pause remark = pauses.getLast();
    // A cycle that an earlier script began has only its last pause in this run.
    if (pauses.size() > 1) {
      CollectionRecord.Pause initial = pauses.getFirst();
      double markMillis = remark.startMillis() - initial.endMillis();
      lines.startPause(initial, "Pause Initial Mark");
      lines.endPause(
          initial, "Pause Initial Mark", heap.from(heap.beforeBytes(), heap.beforeBytes()));
      lines.add(initial.endMillis(), "gc", "Concurrent Mark");
      lines.add(remark.startMillis(), "gc", "Concurrent Mark " + LogLines.millis(markMillis));
      lines.addCpu(remark.startMillis(), markMillis);
    }
    lines.startPause(remark, "Pause Remark");
    long beforeSweep = heap.afterBytes() + record.work(RECLAIMED_BYTES);
    lines.endPause(remark, "Pause Remark", heap.from(beforeSweep, heap.afterBytes()));
  }
}
