package dev.heaplab.tuning.price;

import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.price.PredictedPauses;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.hotspot.log.survey.LogSurvey.Observations;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.settings.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The prices of a collector's pauses, from one or more of its logs. */
public final class Calibration implements Pricing {
  /** With fewer, the price would be that of a JVM that is still starting. */
  private static final int LEAST_YOUNG_PAUSES = 5;

  /** Scales that are a factor of 1.6 apart have this standard deviation of their logarithms. */
  private static final double SUSPECT_DISCORD = 0.235;

  private final Dialect dialect;
  private final List<GcLog> logs;

  private final int cardSize;
  private final MutatorTime mutatorTime;

  /** Fitted when first needed, since a request is checked more often than it is run. */
  private @Nullable PriceList prices;

  private Calibration(Dialect dialect, List<GcLog> logs, int cardSize, MutatorTime mutatorTime) {
    this.dialect = dialect;
    this.logs = logs;
    this.cardSize = cardSize;
    this.mutatorTime = mutatorTime;
  }

  /**
   * The best prices that these logs give, whichever collectors wrote them and however few their
   * pauses. The first log with a clock gives the program's own time.
   */
  public static Calibration from(Dialect dialect, List<GcLog> logs, int cardSize) {
    logs.forEach(log -> log.requireReal("logs"));
    return new Calibration(
        dialect,
        logs,
        cardSize,
        logs.stream()
            .flatMap(log -> Stream.ofNullable(log.survey().digest().mutatorTime()))
            .findFirst()
            .orElse(MutatorTime.ASSUMED));
  }

  /** Refuses logs that cannot price the heap's pauses, as the value of {@code field}. */
  public static Calibration of(String field, HeapConfig heap, List<GcLog> logs) {
    for (GcLog log : logs) {
      log.requireOf(heap.plan(), field);
      log.requireDetail(field);
    }
    Calibration calibration = from(logs.getFirst().dialect(), logs, heap.layout().cardSize());
    long usable =
        PriceList.observed(PauseType.YOUNG, calibration.surveys()).stream()
            .mapToLong(Observations::pauses)
            .sum();
    if (usable < LEAST_YOUNG_PAUSES) {
      throw GcLog.refusal(
          field,
          calibration.names(),
          "has too few pauses: a price needs %d young ones that did not fail, and it has %d; log a longer run, or one with a smaller young generation"
              .formatted(LEAST_YOUNG_PAUSES, usable));
    }
    return calibration;
  }

  /** The names of the figures that a prediction can have, under any collector. */
  public static List<String> figures() {
    return Dialects.all().stream()
        .flatMap(
            each -> from(each, List.of(), 1).forecast().prediction().figures().keySet().stream())
        .distinct()
        .toList();
  }

  private String names() {
    return logs.stream().map(GcLog::name).collect(Collectors.joining(" with "));
  }

  private List<LogSurvey> surveys() {
    return logs.stream().map(GcLog::survey).toList();
  }

  private synchronized PriceList prices() {
    if (prices == null) {
      prices = new PriceList(dialect, surveys(), cardSize);
    }
    return prices;
  }

  public Calibration withCardSize(int size) {
    return sharingTheFit(size, mutatorTime);
  }

  private Calibration sharingTheFit(int size, MutatorTime curve) {
    Calibration other = new Calibration(dialect, logs, size, curve);
    other.prices = prices().withCardSize(size);
    return other;
  }

  public PredictedPauses predict(List<Effort> pauses) {
    RunForecast forecast = forecast();
    pauses.forEach(forecast::add);
    return forecast.prediction();
  }

  /** Whether a log of this very collector stands behind the price of its young pauses. */
  public boolean isFitted() {
    return prices().young().isPresent();
  }

  @Override
  public MutatorTime mutatorTime() {
    return mutatorTime;
  }

  @Override
  public Pricing orTimedBy(@Nullable MutatorTime curve) {
    return curve == null || !mutatorTime.equals(MutatorTime.ASSUMED)
        ? this
        : sharingTheFit(cardSize, curve);
  }

  @Override
  public double millis(Effort effort) {
    return prices().charge(effort).split().millis();
  }

  @Override
  public double markingMillisPerByte() {
    List<Dialect.Phases> timed =
        PriceList.logsOf(dialect, surveys()).stream()
            .flatMap(log -> Stream.ofNullable(log.digest().phases()))
            .toList();
    double bytes = timed.stream().mapToDouble(Dialect.Phases::markedBytes).sum();
    return bytes > 0
        ? timed.stream().mapToDouble(Dialect.Phases::markingMillis).sum() / bytes
        : prices().slowness() * Pricing.usual().markingMillisPerByte();
  }

  @Override
  public Tariff youngTariff() {
    Tariff usual = Pricing.usual().youngTariff();
    double slowness = prices().slowness();
    return prices()
        .young()
        .map(FittedPrice::tariff)
        .orElseGet(
            () -> new Tariff(slowness * usual.fixedMillis(), slowness * usual.millisPerByte()));
  }

  @Override
  public Optional<Forecast> newForecast() {
    return Optional.of(forecast());
  }

  private RunForecast forecast() {
    List<String> warnings = new ArrayList<>();
    warnings.add(
        "predicted times are rough, and hold only for the machine and the program of %s; GET /v1/runs/{id}/validation compares a run with a log of the same flags"
            .formatted(Spelling.show(names())));
    for (GcLog log : logs) {
      if (log.survey().unreadPauses() > 0) {
        warnings.add(
            "the prices leave out the pause lines of %s that were not understood: %d"
                .formatted(Spelling.show(log.name()), log.survey().unreadPauses()));
      }
    }
    if (prices().young().filter(price -> price.discord() > SUSPECT_DISCORD).isPresent()) {
      warnings.add(
          "no one price fits all the logs, which may be of different machines or programs; the"
              + " ranges are wider for it");
    }
    return new RunForecast(dialect, prices(), warnings);
  }
}
