package dev.heaplab.check.minimize;

import dev.heaplab.check.Violation;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.heap.memory.Ordering;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is minimised. */
public interface Subject {
  /** Neither a violation nor complete means that a bound cut the search. */
  record Trial(@Nullable Violation violation, boolean complete) {
    boolean isSafe() {
      return violation == null && complete;
    }
  }

  /** In the order in which results list them. */
  List<Knob> knobs();

  /** The same, starting with those that are most worth lowering. */
  List<Knob> byPriority();

  /** Searches as far as the first violation, with an ordering for each knob's site. */
  Trial attempt(MemoryModel model, Map<String, Ordering> orderings);

  /** Says that not even the fallback orderings are safe. */
  String beyondHelp();
}
