package dev.heaplab.check.protocol;

import dev.heaplab.check.CheckResult;
import dev.heaplab.check.ScenarioDescription;
import dev.heaplab.check.Violation;
import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.Explorer;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.heap.memory.Orderings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scenarios, as seen from outside the class loader that holds them. */
public interface Scenarios {
  /** What the search of one scenario covered, and the shortest violation that it met. */
  record Finding(Explorer.Coverage coverage, @Nullable Violation violation) {
    String verdict() {
      return CheckResult.verdictOf(violation != null, coverage.cutBy() == null);
    }
  }

  List<String> barriers();

  List<ScenarioDescription> descriptions();

  Finding explore(
      String scenario, String barrier, Orderings orderings, MemoryModel model, Budget budget);
}
