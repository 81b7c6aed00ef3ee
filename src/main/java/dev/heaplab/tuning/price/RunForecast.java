package dev.heaplab.tuning.price;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.Estimate;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.price.PredictedPauses;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.hotspot.log.read.Dialect;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The pauses of one run, priced as they happen. */
final class RunForecast implements Pricing.Forecast {

  /** A replay's cards are rougher than its bytes, and most logs do not time them. */
  private static final double CARD_DOUBT = 0.5;

  private final Dialect dialect;
  private final PriceList prices;
  private final List<String> warnings;
  private final Map<String, Long> counts = new HashMap<>();
  private final Map<String, Bill> bills = new HashMap<>();
  private double cardScanMillis;

  RunForecast(Dialect dialect, PriceList prices, List<String> warnings) {
    this.dialect = dialect;
    this.prices = prices;
    this.warnings = warnings;
  }

  @Override
  public void add(CollectionRecord record) {
    dialect.effort(record).forEach(this::add);
  }

  void add(Effort effort) {
    counts.merge(effort.type().name(), 1L, Long::sum);
    PriceList.Charge charge = prices.charge(effort);
    bills
        .computeIfAbsent(
            charge.effort().type().name(), _ -> new Bill(charge.price(), charge.effort()))
        .add(charge.effort(), charge.split().millis());
    cardScanMillis += charge.split().scanMillis();
  }

  @Override
  public PredictedPauses prediction() {
    Map<String, Estimate> figures = new LinkedHashMap<>();
    for (PauseType type : dialect.kinds()) {
      List<PauseType> covered =
          dialect.kinds().stream()
              .filter(each -> each.equals(type) || type.name().equals(each.partOf()))
              .toList();

      String name = Character.toUpperCase(type.name().charAt(0)) + type.name().substring(1);
      Estimate total = total(covered);
      long pauses = covered.stream().mapToLong(this::count).sum();
      figures.put(type.name() + "PauseMillis", total);
      figures.put("mean" + name + "PauseMillis", total.over(pauses));
      figures.put("max" + name + "PauseMillis", longest(covered));
    }
    figures.put(PredictedPauses.TOTAL, total(dialect.kinds()));
    figures.put(PredictedPauses.LONGEST, longest(dialect.kinds()));
    figures.put(PredictedPauses.CARD_SCAN, Estimate.of(cardScanMillis, CARD_DOUBT));
    return new PredictedPauses(
        figures,
        unpriced().map(type -> new PredictedPauses.Unpriced(type.name(), count(type))).toList(),
        prices.fits());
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
    return count(type) > 0 && !prices.isFitted(type);
  }

  private Stream<PauseType> unpriced() {
    return dialect.kinds().stream().filter(this::isUnpriced);
  }

  @Override
  public List<String> warnings() {
    return Stream.concat(warnings.stream(), unpriced().map(RunForecast::explain)).toList();
  }

  private static String explain(PauseType type) {
    return "the run has %s pauses and the log has none, so they have %s; a log that has some would price them better"
        .formatted(
            type.name(),
            type.partOf() == null
                ? "the usual price, scaled to the log's machine"
                : "the price of " + type.partOf() + " pauses");
  }
}
