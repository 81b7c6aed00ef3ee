package dev.heaplab.check.protocol;

import dev.heaplab.check.CheckResult;
import dev.heaplab.check.CheckResult.Weakening;
import dev.heaplab.check.Violation;
import dev.heaplab.check.protocol.Scenarios.Finding;
import dev.heaplab.memory.Ordering;
import dev.heaplab.memory.Orderings;
import dev.heaplab.memory.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lowers each site in turn to its weakest safe ordering. One pass is enough: weakening a site only
 * adds executions, so what was unsafe early in the pass is still unsafe at its end.
 */
final class Minimizer {
  /** The mutator's sites come first, because it pays for them on every store. */
  private static final List<Site> SITES =
      Stream.concat(
              Stream.of(
                  Site.BARRIER_FENCE,
                  Site.REFERENCE_STORE,
                  Site.STATE_LOAD,
                  Site.CARD_LOAD,
                  Site.CARD_STORE,
                  Site.STATE_STORE,
                  Site.BOT_STORE),
              Site.CONFIGURABLE.stream())
          .distinct()
          .toList();

  record Minimum(Orderings weakest, List<Weakening> weakenings) {}

  private final Function<Orderings, Iterator<Finding>> scenarios;
  private final DoubleConsumer progress;
  private final Consumer<String> limits;
  private final Map<Orderings, Optional<Finding>> obstacles = new HashMap<>();

  /** {@code scenarios} searches lazily, so that a trial ends at its first violation. */
  Minimizer(
      Function<Orderings, Iterator<Finding>> scenarios,
      DoubleConsumer progress,
      Consumer<String> limits) {
    this.scenarios = scenarios;
    this.progress = progress;
    this.limits = limits;
  }

  /** Null if there is no safe point to start from. */
  @Nullable Minimum from(Orderings given) {
    Orderings current = given;
    if (obstacle(current).isPresent()) {
      for (Site site : given.weakened()) {
        current = current.with(site, site.defaultOrdering());
      }
      if (obstacle(current).isPresent()) {
        limits.accept("Nothing was minimised: not even the default orderings were shown safe.");
        return null;
      }
    }
    double done = 0;
    for (Site site : SITES) {
      current = lower(current, site);
      progress.accept(++done / (2 * SITES.size()));
    }
    List<Weakening> weakenings = new ArrayList<>();
    for (Site site : SITES) {
      weakenings.addAll(explain(current, site));
      progress.accept(++done / (2 * SITES.size()));
    }
    return new Minimum(current, weakenings);
  }

  private Orderings lower(Orderings current, Site site) {
    for (Ordering weaker : below(site, current.of(site))) {
      Orderings trial = current.with(site, weaker);
      if (obstacle(trial).isEmpty()) {
        return trial;
      }
    }
    return current;
  }

  /** The violation for each ordering that is one step weaker. Anything weaker still has it too. */
  private List<Weakening> explain(Orderings weakest, Site site) {
    List<Weakening> weakenings = new ArrayList<>();
    List<Ordering> below = below(site, weakest.of(site));
    for (Ordering weaker : below) {
      if (below.stream().anyMatch(other -> other != weaker && other.isAtLeast(weaker))) {
        continue;
      }
      String name = site.access().nameOf(weaker);
      Violation violation =
          obstacle(weakest.with(site, weaker)).map(Finding::violation).orElse(null);
      if (violation == null) {
        limits.accept(site.apiName() + " " + name + " may be safe too: its search hit a bound.");
      } else {
        weakenings.add(new Weakening(site.apiName(), name, violation));
      }
    }
    return weakenings;
  }

  /** The legal orderings that are strictly weaker, weakest first. */
  private static List<Ordering> below(Site site, Ordering ordering) {
    return site.access().legal().stream()
        .filter(other -> other != ordering && ordering.isAtLeast(other))
        .toList();
  }

  /** What stands in the way of calling these orderings safe: a violation, or else a bound. */
  private Optional<Finding> obstacle(Orderings trial) {
    return obstacles.computeIfAbsent(trial, this::search);
  }

  private Optional<Finding> search(Orderings trial) {
    Optional<Finding> cutShort = Optional.empty();
    for (Iterator<Finding> findings = scenarios.apply(trial); findings.hasNext(); ) {
      Finding finding = findings.next();
      if (finding.violation() != null) {
        return Optional.of(finding);
      }
      if (finding.verdict().equals(CheckResult.INCONCLUSIVE)) {
        cutShort = Optional.of(finding);
      }
    }
    return cutShort;
  }
}
