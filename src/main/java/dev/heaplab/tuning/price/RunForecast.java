package dev.heaplab.tuning.price;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.hotspot.log.read.Dialect;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pauses of one run, priced as they happen. */
final class RunForecast implements Pricing.Forecast {
  private record Range(double low, double high) {}

  private record Unpriced(String kind, long pauses) {}

  private final Dialect dialect;
  private final Map<String, Price> prices;
  private final List<String> warnings;
  private final Map<String, Long> counts = new HashMap<>();
  private final Map<String, Bill> bills = new HashMap<>();

  RunForecast(Dialect dialect, Map<String, Price> prices, List<String> warnings) {
    this.dialect = dialect;
    this.prices = prices;
    this.warnings = warnings;
  }

  @Override
  public void add(CollectionRecord record) {
    for (Effort effort : dialect.effort(record)) {
      counts.merge(effort.type().name(), 1L, Long::sum);
      if (!charge(effort) && effort.asWhole() != null) {
        charge(effort.asWhole());
      }
    }
  }

  private boolean charge(Effort effort) {
    Price price = prices.get(effort.type().name());
    if (price != null) {
      bills.computeIfAbsent(effort.type().name(), _ -> new Bill(price, effort)).add(effort);
    }
    return price != null;
  }

  /** By name; null where the run has pauses that the logs cannot price. */
  Map<String, @Nullable Estimate> figures() {
    Map<String, @Nullable Estimate> figures = new LinkedHashMap<>();
    for (PauseType type : dialect.kinds()) {
      List<PauseType> covered =
          dialect.kinds().stream()
              .filter(each -> each.equals(type) || type.name().equals(each.partOf()))
              .toList();
      boolean known = !isUnpriced(type);
      String name = Character.toUpperCase(type.name().charAt(0)) + type.name().substring(1);
      Estimate total = total(covered);
      long pauses = covered.stream().mapToLong(this::count).sum();
      figures.put(type.name() + "PauseMillis", known ? total : null);
      figures.put("mean" + name + "PauseMillis", known ? total.over(pauses) : null);
      figures.put("max" + name + "PauseMillis", known ? longest(covered) : null);
    }
    boolean complete = dialect.kinds().stream().noneMatch(this::isUnpriced);
    figures.put("pauseMillis", complete ? total(dialect.kinds()) : null);
    figures.put("maxPauseMillis", complete ? longest(dialect.kinds()) : null);
    return figures;
  }

  private Estimate total(List<PauseType> types) {
    return billsOf(types).map(Bill::total).reduce(Estimate.ZERO, Estimate::plus);
  }

  private Estimate longest(List<PauseType> types) {
    return billsOf(types).map(Bill::longest).reduce(Estimate.ZERO, Estimate::max);
  }

  private Stream<Bill> billsOf(List<PauseType> types) {
    return types.stream().flatMap(type -> Stream.ofNullable(bills.get(type.name())));
  }

  private long count(PauseType type) {
    return counts.getOrDefault(type.name(), 0L);
  }

  private boolean isUnpriced(PauseType type) {
    return count(type) > 0 && !prices.containsKey(type.name());
  }

  private Stream<PauseType> unpriced() {
    return dialect.kinds().stream().filter(this::isUnpriced);
  }

  @Override
  public Map<String, @Nullable Object> document() {
    Map<String, @Nullable Object> document = new LinkedHashMap<>();
    Map<String, @Nullable Range> ranges = new LinkedHashMap<>();
    figures()
        .forEach(
            (name, estimate) -> {
              document.put(name, estimate == null ? null : Estimate.rounded(estimate.millis()));
              ranges.put(
                  name,
                  estimate == null
                      ? null
                      : new Range(
                          Estimate.rounded(estimate.low()), Estimate.rounded(estimate.high())));
            });
    document.put("ranges", ranges);
    document.put(
        "unpriced", unpriced().map(type -> new Unpriced(type.name(), count(type))).toList());
    document.put("fit", prices.values().stream().map(Price::fit).toList());
    return document;
  }

  @Override
  public List<String> warnings() {
    return Stream.concat(warnings.stream(), unpriced().map(RunForecast::explain)).toList();
  }

  private static String explain(PauseType type) {
    String instead =
        type.partOf() == null
            ? ""
            : ", and the %1$s figures count them at the price of %1$s pauses"
                .formatted(type.partOf());
    return "the run has %1$s pauses and the log has none, so their time is not predicted%2$s; add a log that has some"
        .formatted(type.name(), instead);
  }
}
