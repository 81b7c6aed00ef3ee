package dev.heaplab.tuning.search;

import static java.util.Objects.requireNonNull;

import dev.heaplab.hotspot.log.price.Estimate;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.settings.Spelling;
import dev.heaplab.tuning.validation.Validation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a search says when it cannot try its flags on a JVM.
 *
 * @param jvmFlags the best for {@code change}, the present ones for {@code keep}, and otherwise
 *     null
 * @param best the best that the logs price, whatever the verdict
 * @param headroomPercent how much more live data {@code jvmFlags} stand, at least
 * @param ranking the settings within the limits that the logs price
 * @param confirm the runs whose logs would confirm or sharpen this
 */
public record Advice(
    Verdict verdict,
    String summary,
    @Nullable String jvmFlags,
    @Nullable Long heapBytes,
    @Nullable Integer headroomPercent,
    Prospect present,
    @Nullable Prospect best,
    List<Prospect> ranking,
    List<Prospect> curve,
    List<Search.Check> validations,
    List<Confirmation> confirm,
    int settingsTried) {
  private static final int RANKED = 20;

  /** A smaller gain in memory is not worth a change. */
  private static final double NOTABLY_SMALLER = 0.85;

  /** Nor is one in pauses below this share of the run. */
  private static final double NOTABLE_SHARE = 0.001;

  /** What to do. */
  public enum Verdict {
    CHANGE,
    KEEP,
    /** The logs do not bear the replay out, so no flags are offered. */
    UNDECIDED
  }

  /** A command to run, with the program's own words in place of the dots. */
  public record Confirmation(String purpose, String command) {
    private static Confirmation of(String purpose, String flags, String log) {
      return new Confirmation(
          purpose,
          "java %s '-Xlog:gc*,gc+age=debug:file=%s.log' ..."
              .formatted(flags, log)
              .replace("  ", " "));
    }
  }

  /**
   * Searches, and judges what it finds.
   *
   * @throws Pending until all the replays that it needs are known
   */
  public static Advice of(Study study, Map<Probe, Outcome> known) {
    Search search = new Search(study, known);
    Prospect present = search.present();
    String doubt = doubt(search).orElse(null);
    if (doubt != null) {
      return new Advice(
          Verdict.UNDECIDED,
          doubt,
          null,
          null,
          null,
          present,
          null,
          List.of(),
          List.of(),
          search.checks(),
          List.of(
              Confirmation.of(
                  "Log the present flags, under the recorded load", study.present(), "present")),
          0);
    }
    Set<String> contradicted =
        search.checks().stream()
            .filter(check -> check.validation().verdict() == Validation.Verdict.DISAGREES)
            .map(Search.Check::collector)
            .collect(Collectors.toSet());
    Predicate<Prospect> trusted = each -> each.logged() && !contradicted.contains(each.collector());
    List<Prospect> finalists = search.finalists();
    List<Prospect> tried = search.tried();
    Prospect best = finalists.stream().filter(trusted).findFirst().orElse(null);
    boolean change = best != null && isClearGain(study, present, best);
    Prospect chosen = change ? requireNonNull(best) : present;
    return new Advice(
        change ? Verdict.CHANGE : Verdict.KEEP,
        summary(study, present, best, change),
        chosen.jvmFlags(),
        chosen.heapBytes(),
        search.headroomPercent(chosen.jvmFlags()),
        present,
        best,
        ranking(
            tried.stream().filter(trusted).filter(search::keepsLimits).toList(),
            finalists.stream().filter(trusted).toList()),
        best == null ? List.of() : search.curve(best),
        search.checks(),
        confirmations(finalists, change ? best : null),
        tried.size());
  }

  /** Why the replay cannot stand for the program, if it cannot. */
  private static Optional<String> doubt(Search search) {
    List<Search.Check> own =
        search.checks().stream()
            .filter(check -> check.collector().equals(search.present().collector()))
            .toList();
    if (!search.present().ran()) {
      return Optional.of(
          "The replay %s under the present flags, so it cannot be compared with others. Check that they are the recorded program's."
              .formatted(
                  search.present().status() == Outcome.Status.OUT_OF_MEMORY
                      ? "runs out of memory"
                      : "does not come to its end"));
    }
    if (own.isEmpty()) {
      return Optional.of(
          "No log with a pause is of the present collector, so nothing checks the replay or prices"
              + " its pauses. Add one.");
    }
    return own.stream()
        .filter(check -> check.validation().verdict() == Validation.Verdict.DISAGREES)
        .findFirst()
        .or(
            () ->
                own.stream()
                        .allMatch(
                            check ->
                                check.validation().verdict() == Validation.Verdict.FLAGS_DIFFER)
                    ? Optional.of(own.getFirst())
                    : Optional.empty())
        .map(
            check ->
                "The log %s does not bear the replay out. %s"
                    .formatted(Spelling.show(check.log()), check.validation().summary()));
  }

  /**
   * A setting that ranks above its collector's finalist is too near a cliff, or gains too little
   * for its flags.
   */
  private static List<Prospect> ranking(List<Prospect> order, List<Prospect> finalists) {
    Set<String> reached = new HashSet<>();
    List<Prospect> ranking = new ArrayList<>();
    for (Prospect each : order) {
      if (finalists.contains(each)) {
        reached.add(each.collector());
      }
      if (reached.contains(each.collector()) && ranking.size() < RANKED) {
        ranking.add(each);
      }
    }
    return ranking;
  }

  private static boolean isClearGain(Study study, Prospect present, Prospect best) {
    if (!study.aim().allowsLongest(present.maxPauseMillis().millis())) {
      return true;
    }
    return switch (study.aim().goal()) {
      case PAUSES ->
          isClearlyBelow(best.pauseMillis(), present.pauseMillis())
              && present.pauseMillis().millis() - best.pauseMillis().millis()
                  > NOTABLE_SHARE * study.runMillis();
      case LATENCY -> isClearlyBelow(best.maxPauseMillis(), present.maxPauseMillis());
      case MEMORY -> (double) best.heapBytes() <= NOTABLY_SMALLER * (double) present.heapBytes();
    };
  }

  private static boolean isClearlyBelow(Estimate one, Estimate other) {
    return one.millis() < other.low() && one.high() < other.millis();
  }

  private static String summary(
      Study study, Prospect present, @Nullable Prospect best, boolean change) {
    if (best == null) {
      return "No setting that the logs can price keeps the limits with a fifth more live data.";
    }
    String figures =
        switch (study.aim().goal()) {
          case PAUSES ->
              String.format(
                  Locale.ROOT,
                  "the time in pauses from %.0f to %.0f ms",
                  present.pauseMillis().millis(),
                  best.pauseMillis().millis());
          case LATENCY ->
              String.format(
                  Locale.ROOT,
                  "the longest pause from %.1f to %.1f ms",
                  present.maxPauseMillis().millis(),
                  best.maxPauseMillis().millis());
          case MEMORY ->
              "the maximum heap from %s to %s"
                  .formatted(Reasons.size(present.heapBytes()), Reasons.size(best.heapBytes()));
        };
    return change
        ? "These flags should take %s. %s".formatted(figures, Reasons.of(study, present, best))
        : "The best setting would take %s, which is no clear gain.".formatted(figures);
  }

  private static List<Confirmation> confirmations(
      List<Prospect> finalists, @Nullable Prospect winner) {
    Stream<Confirmation> unlogged =
        finalists.stream()
            .filter(each -> !each.logged())
            .map(
                each ->
                    Confirmation.of(
                        "Price %s, which has no log yet"
                            .formatted(Dialects.named(each.collector()).collectorName()),
                        each.jvmFlags(),
                        each.collector()));
    return Stream.concat(
            Stream.ofNullable(winner)
                .map(each -> Confirmation.of("Confirm the best", each.jvmFlags(), "best")),
            unlogged)
        .toList();
  }
}
