package dev.heaplab.service.catalog;

import dev.heaplab.heap.memory.Access;
import dev.heaplab.heap.memory.Ordering;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.SideTable;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.scenario.Scenario;
import dev.heaplab.settings.FieldDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Plan} as the API shows it. {@code settings} has all that a heap of its kind takes. */
record CollectorDescription(
    String name,
    String summary,
    boolean isDefault,
    @Nullable String jvmFlag,
    boolean marksConcurrently,
    List<FieldDescription> settings,
    List<SpaceKind> spaces,
    List<String> sideTables,
    List<CounterDescription> counters,
    List<SiteDescription> sites,
    List<String> scenarios,
    String logsAs) {

  record CounterDescription(String path, String help, @Nullable String metric) {
    static CounterDescription of(Counter counter) {
      Counter.Series series = counter.series();
      return new CounterDescription(
          counter.path(), counter.help(), series == null ? null : series.fullName());
    }
  }

  /** {@code derivedFrom} names the site whose ordering gives this one's default, if one does. */
  record SiteDescription(
      String name,
      @Nullable String help,
      String defaultValue,
      @Nullable String derivedFrom,
      List<OrderingDescription> orderings) {
    static SiteDescription of(Site site) {
      return new SiteDescription(
          site.apiName(),
          site.help(),
          site.access().nameOf(site.defaultOrdering()),
          site == Site.MARK_CAS_FAILURE ? Site.MARK_CAS.apiName() : null,
          site.access().legal().stream()
              .map(ordering -> OrderingDescription.of(site, ordering))
              .toList());
    }
  }

  /**
   * An ordering that a site may have, with its bitcode number and its keyword in LLVM IR.
   *
   * @param failure at a compare-and-swap, the failure ordering that follows from it
   */
  record OrderingDescription(String name, int code, String ir, @Nullable String failure) {
    static OrderingDescription of(Site site, Ordering ordering) {
      return new OrderingDescription(
          site.access().nameOf(ordering),
          ordering.code(),
          ordering.irSpelling(),
          site.access() == Access.CAS ? ordering.strongestFailure().apiName() : null);
    }
  }

  static CollectorDescription of(Plan plan) {
    return new CollectorDescription(
        plan.name(),
        plan.summary(),
        plan.isDefault(),
        plan.jvmFlag().orElse(null),
        plan.marksConcurrently(),
        HeapSpec.describe(plan),
        plan.spaces(),
        SideTable.commonAnd(plan.sideTables()).stream().map(SideTable::name).toList(),
        Counter.commonAnd(plan.counters()).stream().map(CounterDescription::of).toList(),
        plan.sites().stream().map(SiteDescription::of).toList(),
        plan.scenarios().stream().map(Scenario::name).toList(),
        plan.log().collectorName());
  }
}
