package dev.heaplab.tuning.price;

import static java.util.Objects.requireNonNull;

import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.input.gclog.LogSurvey.Observations;
import dev.heaplab.plan.Plan;
import dev.heaplab.settings.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The prices of a collector's pauses, from one or more of its logs. */
public final class Calibration implements Pricing {
  /** With fewer, the price would be that of a JVM that is still starting. */
  private static final int LEAST_YOUNG_PAUSES = 5;

  /** Scales that are a factor of 1.6 apart have this standard deviation of their logarithms. */
  private static final double SUSPECT_DISCORD = 0.235;

  private final Dialect dialect;
  private final List<GcLog> logs;

  /** Fitted when first needed, since a request is checked more often than it is run. */
  private final Map<String, Price> prices = new LinkedHashMap<>();

  private Calibration(List<GcLog> logs) {
    this.logs = logs;
    dialect = logs.getFirst().dialect();
  }

  /** Refuses logs that cannot price the plan's pauses, as the value of {@code field}. */
  public static Calibration of(String field, Plan plan, List<GcLog> logs) {
    for (GcLog log : logs) {
      log.requireOf(plan, field);
      long logged = log.survey().digest().collections().getOrDefault(PauseType.YOUNG, 0L);
      if (logged > 0 && log.survey().promotedBytes() == null) {
        throw GcLog.refusal(
            field,
            log.name(),
            "does not show what each pause copied; write it with -Xlog:gc* or -Xlog:gc,gc+heap");
      }
    }
    Calibration calibration = new Calibration(logs);
    long usable =
        calibration.observed(PauseType.YOUNG).stream().mapToLong(Observations::pauses).sum();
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
        .flatMap(each -> new RunForecast(each, Map.of(), List.of()).figures().keySet().stream())
        .distinct()
        .toList();
  }

  private String names() {
    return logs.stream().map(GcLog::name).collect(Collectors.joining(" with "));
  }

  private List<Observations> observed(String kind) {
    return logs.stream()
        .flatMap(log -> log.survey().digest().observations().stream())
        .filter(observed -> observed.kind().equals(kind))
        .toList();
  }

  private synchronized Map<String, Price> prices() {
    if (prices.isEmpty()) {
      for (PauseType type : dialect.kinds()) {
        List<Observations> observed = observed(type.name());
        if (!observed.isEmpty()) {
          prices.put(type.name(), new Price(type, observed));
        }
      }
    }
    return prices;
  }

  private Price young() {
    return requireNonNull(prices().get(PauseType.YOUNG));
  }

  @Override
  public Tariff youngTariff() {
    return young().tariff();
  }

  @Override
  public Forecast newForecast() {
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
    if (young().discord() > SUSPECT_DISCORD) {
      warnings.add(
          "no one price fits all the logs, which may be of different machines or programs; the"
              + " ranges are wider for it");
    }
    return new RunForecast(dialect, prices(), warnings);
  }
}
