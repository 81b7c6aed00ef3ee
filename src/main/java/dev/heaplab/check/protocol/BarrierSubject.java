package dev.heaplab.check.protocol;

import dev.heaplab.check.ScenarioDescription;
import dev.heaplab.check.minimize.Knob;
import dev.heaplab.check.minimize.Subject;
import dev.heaplab.check.model.Action;
import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.check.protocol.Scenarios.Finding;
import dev.heaplab.heap.memory.Access;
import dev.heaplab.heap.memory.Ordering;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.heap.memory.Site;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A barrier's sites, to be minimised over some scenarios. */
record BarrierSubject(
    Scenarios scenarios,
    String barrier,
    List<ScenarioDescription> chosen,
    Orderings given,
    Budget.Allowance allowance)
    implements Subject {

  /** The mutator's sites come first, because it pays for them on every store. */
  private static final List<Site> FIRST =
      List.of(
          Site.BARRIER_FENCE,
          Site.REFERENCE_STORE,
          Site.STATE_LOAD,
          Site.CARD_LOAD,
          Site.CARD_STORE,
          Site.STATE_STORE,
          Site.BOT_STORE);

  @Override
  public List<Knob> knobs() {
    return Site.CONFIGURABLE.stream().map(this::knob).toList();
  }

  @Override
  public List<Knob> byPriority() {
    return Stream.concat(FIRST.stream(), Site.CONFIGURABLE.stream())
        .distinct()
        .map(this::knob)
        .toList();
  }

  private Knob knob(Site site) {
    Access access = site.access();
    Ordering ordering = given.of(site);
    return new Knob(
        site.apiName(),
        access == Access.CAS_FAILURE ? Action.Kind.CAS : Action.Kind.valueOf(access.name()),
        access,
        access.legal(),
        ordering,
        ordering.isAtLeast(site.defaultOrdering()) ? ordering : site.defaultOrdering(),
        twinOf(site),
        null);
  }

  private static @Nullable String twinOf(Site site) {
    if (site.access() == Access.CAS_FAILURE) {
      return site.success().apiName();
    }
    return Site.CONFIGURABLE.stream()
        .filter(other -> other.access() == Access.CAS_FAILURE && other.success() == site)
        .map(Site::apiName)
        .findFirst()
        .orElse(null);
  }

  @Override
  public Trial attempt(MemoryModel model, Map<String, Ordering> bySite) {
    Orderings orderings = given;
    for (Site site : Site.CONFIGURABLE) {
      orderings = orderings.with(site, bySite.getOrDefault(site.apiName(), given.of(site)));
    }
    boolean complete = true;
    for (ScenarioDescription each : chosen) {
      Finding finding = explore(each, orderings, model);
      if (finding.violation() != null) {
        return new Trial(finding.violation(), false);
      }
      complete &= finding.coverage().cutBy() == null;
    }
    return new Trial(null, complete);
  }

  Finding explore(ScenarioDescription scenario, Orderings orderings, MemoryModel model) {
    return scenarios.explore(scenario.name(), barrier, orderings, model, allowance.forSearch());
  }

  @Override
  public String beyondHelp() {
    return "not even the default orderings were shown safe.";
  }
}
