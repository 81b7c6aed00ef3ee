package dev.heaplab.check.minimize;

import dev.heaplab.check.CheckResult.Weakening;
import dev.heaplab.check.Violation;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.heap.memory.Ordering;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lowers each site in turn to its weakest safe ordering under one model. One pass is enough:
 * weakening a site only adds executions, so what was unsafe early in the pass is still unsafe at
 * its end.
 */
final class Minimizer {
  private final Subject subject;
  private final MemoryModel model;
  private final Runnable siteDone;

  /** A processor cannot tell apart orderings that compile alike, so they share a trial. */
  private final Map<List<?>, Boolean> safety = new HashMap<>();

  private boolean cutShort;

  Minimizer(Subject subject, MemoryModel model, Runnable siteDone) {
    this.subject = subject;
    this.model = model;
    this.siteDone = siteDone;
  }

  /** Whether some ordering was passed over only because its search hit a bound. */
  boolean wasCutShort() {
    return cutShort;
  }

  /** Null if there is no safe point to start from. */
  @Nullable Map<String, Ordering> weakest() {
    Map<String, Ordering> current = orderings(subject, Knob::given);
    if (!isSafe(current)) {
      current = orderings(subject, Knob::fallback);
      if (!isSafe(current)) {
        return null;
      }
    }
    for (Knob knob : subject.byPriority()) {
      current = lower(current, knob);
      siteDone.run();
    }
    return current;
  }

  static Map<String, Ordering> orderings(Subject subject, Function<Knob, Ordering> choice) {
    Map<String, Ordering> orderings = new LinkedHashMap<>();
    subject.knobs().forEach(knob -> orderings.put(knob.site(), choice.apply(knob)));
    return orderings;
  }

  private Map<String, Ordering> lower(Map<String, Ordering> current, Knob knob) {
    for (Ordering weaker : knob.below(knob.in(current))) {
      Map<String, Ordering> trial = with(current, knob, weaker);
      if (isSafe(trial)) {
        return trial;
      }
    }
    return current;
  }

  /** The violation for each ordering that is one step weaker. Anything weaker still has it too. */
  List<Weakening> explain(Map<String, Ordering> weakest, Consumer<String> limits) {
    List<Weakening> weakenings = new ArrayList<>();
    for (Knob knob : subject.byPriority()) {
      List<Ordering> below = knob.below(knob.in(weakest));
      for (Ordering weaker : below) {
        if (below.stream().anyMatch(other -> other != weaker && other.isAtLeast(weaker))) {
          continue;
        }
        String name = knob.access().nameOf(weaker);
        // Never a shared trial, whose steps could name other orderings.
        Violation violation = subject.attempt(model, with(weakest, knob, weaker)).violation();
        if (violation == null) {
          limits.accept(knob.site() + " " + name + " may be safe too: its search hit a bound.");
        } else {
          weakenings.add(new Weakening(knob.site(), name, violation));
        }
      }
      siteDone.run();
    }
    return weakenings;
  }

  private static Map<String, Ordering> with(
      Map<String, Ordering> orderings, Knob knob, Ordering ordering) {
    Map<String, Ordering> changed = new LinkedHashMap<>(orderings);
    changed.put(knob.site(), ordering);
    return changed;
  }

  private boolean isSafe(Map<String, Ordering> orderings) {
    Processor processor = Processor.judgedBy(model);
    List<?> program =
        processor == null
            ? List.copyOf(orderings.values())
            : subject.knobs().stream().map(knob -> processor.instruction(knob, orderings)).toList();
    return safety.computeIfAbsent(
        program,
        _ -> {
          Subject.Trial trial = subject.attempt(model, orderings);
          cutShort |= trial.violation() == null && !trial.complete();
          return trial.isSafe();
        });
  }
}
