package dev.heaplab.runtime.result;

import dev.heaplab.runtime.inspect.CellView;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a workload adds to its run's result. All the mutators share one. */
public final class Report {
  private final Map<String, Long> counts = new TreeMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<Map<String, CellView>> inspections = new ArrayList<>();
  private final List<RunResult.MarkStep> markSteps = new ArrayList<>();

  /** Adds to a count under {@code result.workload}. */
  public synchronized void count(String name, long amount) {
    counts.merge(name, amount, Long::sum);
  }

  public synchronized void warn(String warning) {
    warnings.add(warning);
  }

  public synchronized void addInspection(Map<String, CellView> cells) {
    inspections.add(cells);
  }

  public synchronized void addMarkStep(RunResult.MarkStep step) {
    markSteps.add(step);
  }

  synchronized Map<String, Long> counts() {
    return new TreeMap<>(counts);
  }

  public synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }

  synchronized List<Map<String, CellView>> inspections() {
    return List.copyOf(inspections);
  }

  synchronized List<RunResult.MarkStep> markSteps() {
    return List.copyOf(markSteps);
  }
}
