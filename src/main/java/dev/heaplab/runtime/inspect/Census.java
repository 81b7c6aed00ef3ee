package dev.heaplab.runtime.inspect;

import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.verify.HeapView;
import dev.heaplab.heap.verify.ObjectGraph;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A count of what is in a heap, made by walking it.
 *
 * @param objects those present, live or dead; no fillers, free blocks or baseline
 * @param reachable null unless the heap was traced
 * @param floatingGarbage old objects that are unreachable, which only a full collection frees
 * @param cells objects by the name of their state
 */
public record Census(
    Amount objects,
    @Nullable Amount reachable,
    @Nullable Amount floatingGarbage,
    Map<String, Long> cells) {

  /** A number of objects and their size. */
  public record Amount(long count, long bytes) {}

  private static final class Tally {
    private long count;
    private long bytes;

    void add(long sizeBytes) {
      count++;
      bytes += sizeBytes;
    }

    Amount amount() {
      return new Amount(count, bytes);
    }
  }

  /** Counts the objects present. */
  public static Census ofPresent(HeapView view) {
    Tally objects = new Tally();
    long[] byState = new long[CellState.ALL.size()];
    view.forEachObject(
        (object, _, sizeBytes) -> {
          objects.add(sizeBytes);
          byState[view.state(object).code()]++;
          return true;
        });
    Map<String, Long> cells = new LinkedHashMap<>();
    CellState.ALL.forEach(state -> cells.put(state.apiName(), byState[state.code()]));
    return new Census(objects.amount(), null, null, cells);
  }

  /** Also traces the heap from its roots. */
  public static Census ofReachable(HeapView view) {
    Census present = ofPresent(view);
    try (ObjectGraph graph = new ObjectGraph(view.parts().memory()::stopIfAbandoned)) {
      graph.trace(view);
      Tally floating = new Tally();
      view.forEachObject(
          (object, _, sizeBytes) -> {
            if (view.isOld(object) && !graph.isReachable(object)) {
              floating.add(sizeBytes);
            }
            return true;
          });
      Amount reachable = new Amount(graph.reachableCount(), graph.reachableBytes());
      return new Census(present.objects, reachable, floating.amount(), present.cells);
    }
  }
}
