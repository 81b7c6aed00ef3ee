package dev.heaplab.check;

import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.heap.memory.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a model leaves unexplored for a program with certain orderings. */
public final class Limits {
  private Limits() {}

  public static List<String> of(MemoryModel model, Stream<Ordering> used) {
    List<String> limits = new ArrayList<>(model.limits());
    if (model == MemoryModel.RC11 && used.anyMatch(Ordering.UNORDERED::equals)) {
      limits.add(
          "rc11 has no unordered. Such an access was taken never to race or synchronise, and to"
              + " be ordered by no fence. Stores to one location were still given one order.");
    }
    return limits;
  }
}
