package dev.heaplab.tuning.price;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.price.PredictedPauses;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A price for each of a collector's pauses: fitted where its logs have some, and otherwise scaled.
 */
final class PriceList {
  /** An effort in the terms in which it is priced. */
  record Charge(Effort effort, Price price, CardPrice.Split split) {}

  private final Map<String, FittedPrice> fitted = new LinkedHashMap<>();
  private final Price scaled;
  private final List<LogSurvey> own;
  private final CardPrice cards;
  private final double slowness;

  /** The logs of other collectors count only if this one's have no young pause to go by. */
  PriceList(Dialect dialect, List<LogSurvey> logs, int cardSize) {
    for (PauseType type : dialect.kinds()) {
      fit(dialect, type, logs).ifPresent(price -> fitted.put(type.name(), price));
    }
    slowness = young().map(FittedPrice::slowness).orElseGet(() -> slownessOf(logs));
    scaled = new Price.Scaled(slowness);
    own = logsOf(dialect, logs);
    cards = CardPrice.of(own, slowness, cardSize);
  }

  private PriceList(PriceList other, int cardSize) {
    fitted.putAll(other.fitted);
    scaled = other.scaled;
    slowness = other.slowness;
    own = other.own;
    cards = CardPrice.of(own, slowness, cardSize);
  }

  /** Without fitting again. */
  PriceList withCardSize(int cardSize) {
    return new PriceList(this, cardSize);
  }

  static List<LogSurvey> logsOf(Dialect dialect, List<LogSurvey> logs) {
    return logs.stream().filter(log -> log.collector().equals(dialect.name())).toList();
  }

  static List<LogSurvey.Observations> observed(String kind, List<LogSurvey> logs) {
    return logs.stream()
        .flatMap(log -> log.digest().observations().stream())
        .filter(observed -> observed.kind().equals(kind))
        .toList();
  }

  private static Optional<FittedPrice> fit(Dialect dialect, PauseType type, List<LogSurvey> logs) {
    List<LogSurvey.Observations> observed = observed(type.name(), logsOf(dialect, logs));
    return observed.isEmpty() ? Optional.empty() : Optional.of(new FittedPrice(type, observed));
  }

  /** The geometric mean over the collectors that have logs. */
  private static double slownessOf(List<LogSurvey> logs) {
    return StrictMath.exp(
        Dialects.all().stream()
            .flatMap(each -> fit(each, each.kinds().getFirst(), logs).stream())
            .mapToDouble(price -> StrictMath.log(price.slowness()))
            .average()
            .orElse(0));
  }

  Charge charge(Effort effort) {
    Effort priced = isFitted(effort.type()) ? effort : requireNonNullElse(effort.asWhole(), effort);
    Price price = requireNonNullElse(fitted.get(priced.type().name()), scaled);
    return new Charge(priced, price, cards.split(price.millis(priced), effort.scannedCards()));
  }

  boolean isFitted(PauseType type) {
    return fitted.containsKey(type.name());
  }

  Optional<FittedPrice> young() {
    return Optional.ofNullable(fitted.get(PauseType.YOUNG));
  }

  /** How many times the usual price a pause takes on the logs' machine. */
  double slowness() {
    return slowness;
  }

  List<PredictedPauses.Fit> fits() {
    return fitted.values().stream().map(FittedPrice::fit).toList();
  }
}
