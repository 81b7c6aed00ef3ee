package dev.heaplab.tuning.validation;

import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.hotspot.log.survey.LogSurvey.Point;
import dev.heaplab.tuning.validation.Validation.Figure;
import dev.heaplab.tuning.validation.Validation.Setting;
import dev.heaplab.tuning.validation.Validation.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sets two surveys side by side, and judges them. */
final class Comparison {
  /** Figures within this factor agree. */
  private static final double CLOSE = 1.25;

  /** Beyond this one, what holds for the run says little of the program. */
  private static final double FAR = 2;

  /** Sizes within this factor are one setting, rounded twice. */
  private static final double SAME_SIZE = 1.03;

  // Below these floors a figure is too small for its ratio to mean anything.
  private static final double FEW_PAUSES = 4;
  private static final double SHARE_PROMOTED = 0.01;
  private static final long FEW_BYTES = 4 << 20;

  /** {@code decisive} is false where the two may differ although the load is the same. */
  private record Judged(Figure figure, double factor, boolean decisive) {}

  private final LogSurvey log;
  private final LogSurvey run;
  private final Map<String, Long> runSettings;
  private final long runAllocatedBytes;
  private final double scale;

  Comparison(LogSurvey log, LogSurvey run, Map<String, Long> settings, long allocatedBytes) {
    this.log = log;
    this.run = run;
    runSettings = new HashMap<>(settings);
    // Whether young is fixed is for the run's pauses to show, as it is for the log's.
    runSettings.remove(Flag.YOUNG.field());
    runSettings.putAll(run.digest().settings());
    Map<String, Long> logged = log.digest().settings();
    if (!settings.containsKey(Flag.HEAP.field())
        && logged.getOrDefault(Flag.INITIAL_HEAP.field(), Long.MAX_VALUE)
            < logged.getOrDefault(Flag.HEAP.field(), 0L)) {
      // The pauses of a heap that grows do not show its maximum.
      runSettings.remove(Flag.HEAP.field());
    }
    runAllocatedBytes = run.allocatedBytes() > 0 ? run.allocatedBytes() : allocatedBytes;
    scale = (double) log.allocatedBytes() / (double) Math.max(1, runAllocatedBytes);
  }

  Validation validation(boolean flagsKnown) {
    List<Setting> flags = flagsKnown ? List.of() : flags();
    List<Judged> figures = figures();
    List<String> differing =
        flags.stream().filter(flag -> !flag.same()).map(Setting::name).toList();
    Judged worst =
        Collections.max(
            figures, Comparator.comparing(Comparison::verdict).thenComparingDouble(Judged::factor));
    Verdict verdict = differing.isEmpty() ? verdict(worst) : Verdict.FLAGS_DIFFER;
    return new Validation(
        verdict,
        summary(verdict, worst.figure, differing),
        rounded(scale),
        new Validation.Allocated(log.allocatedBytes(), runAllocatedBytes),
        flags,
        figures.stream().map(Judged::figure).toList(),
        series(),
        warnings(verdict));
  }

  private static Verdict verdict(Judged judged) {
    if (judged.factor <= CLOSE) {
      return Verdict.AGREES;
    }
    return judged.decisive && judged.factor > FAR ? Verdict.DISAGREES : Verdict.ROUGHLY;
  }

  private String summary(Verdict verdict, Figure worst, List<String> differing) {
    String gap =
        "%s is %s in the run and %s in the log"
            .formatted(worst.name(), show(worst, worst.run()), show(worst, worst.log()));
    return switch (verdict) {
      case AGREES ->
          "The run agrees with the log: no figure is off by more than a quarter, unless it is too"
              + " small to matter.";
      case ROUGHLY ->
          "The run is only roughly like the log: "
              + gap
              + ". Expect as large an error under other settings.";
      case DISAGREES ->
          "The run cannot stand for the log's load: "
              + gap
              + ". Either it is of another load, or the program does something that the workload"
              + " does not show, or a flag differs that the log does not give.";
      case FLAGS_DIFFER ->
          "The run's flags differ from the log's in %s, so the figures should differ too. Run it with the log's: %s"
              .formatted(String.join(", ", differing), log.jvmFlags());
    };
  }

  private static String show(Figure figure, @Nullable Number value) {
    double amount = value == null ? 0 : value.doubleValue();
    return figure.unit().equals("bytes")
        ? String.format(Locale.ROOT, "%.1f MiB", amount / (1 << 20))
        : Long.toString(Math.round(amount));
  }

  private List<Setting> flags() {
    String young = Flag.YOUNG.field();
    List<Setting> flags = new ArrayList<>();
    log.digest()
        .settings()
        .forEach(
            (name, logged) -> {
              Long own = runSettings.get(name);
              if (own != null) {
                flags.add(new Setting(name, logged, own, isSame(name, logged, own)));
              }
            });
    Long logged = log.digest().settings().get(young);
    Long own = runSettings.get(young);
    if ((logged == null) != (own == null) && log.youngBytes() != null && run.youngBytes() != null) {
      // A log with few pauses, or a tight heap, may not show that a size is fixed.
      flags.add(
          new Setting(
              young, logged, own, factor(log.youngBytes(), run.youngBytes(), 1) <= SAME_SIZE));
    }
    return flags;
  }

  private boolean isSame(String name, long logged, long own) {
    // A log without detail may show less than the heap's size, as the run's own pauses then do.
    boolean shownAlike =
        name.equals(Flag.HEAP.field())
            && log.youngBytes() == null
            && log.digest().capacityBytes() == run.digest().capacityBytes();
    return shownAlike || factor((double) logged, (double) own, 1) <= SAME_SIZE;
  }

  private List<Judged> figures() {
    List<Judged> figures = new ArrayList<>();
    for (PauseType type : Dialects.named(log.collector()).kinds()) {
      long logged = log.digest().collections().getOrDefault(type.name(), 0L);
      double own = scale * (double) run.digest().collections().getOrDefault(type.name(), 0L);
      figures.add(
          new Judged(
              new Figure(
                  type.name() + "Pauses",
                  "count",
                  logged,
                  Math.rint(own * 10) / 10,
                  error(logged, own)),
              factor((double) logged, own, FEW_PAUSES),
              type.name().equals(PauseType.YOUNG)));
    }
    Long promoted = run.promotedBytes();
    figures.add(
        bytes(
            "promotedBytes",
            log.promotedBytes(),
            promoted == null ? 0 : Math.round(scale * (double) promoted),
            SHARE_PROMOTED * (double) log.allocatedBytes(),
            true));
    figures.add(
        bytes(
            "meanSurvivorBytes",
            log.digest().meanSurvivorBytes(),
            run.digest().meanSurvivorBytes(),
            0,
            true));
    figures.add(
        bytes(
            "meanAfterBytes",
            log.digest().meanAfterBytes(),
            run.digest().meanAfterBytes(),
            0,
            coverTheSame()));
    // A Remark or one swap of survivors changes the last committed size, but seldom the largest.
    figures.add(
        bytes(
            "peakCommittedBytes",
            log.digest().capacityBytes(),
            run.digest().capacityBytes(),
            0,
            false));
    return figures;
  }

  private static Judged bytes(
      String name, @Nullable Long logged, @Nullable Long own, double floor, boolean decisive) {
    return new Judged(
        new Figure(name, "bytes", logged, own, own == null ? null : error(logged, (double) own)),
        logged == null || own == null ? 1 : factor(logged, own, Math.max(floor, FEW_BYTES)),
        decisive);
  }

  /** Old fills as a program goes on, so only equal stretches have equal occupancy. */
  private boolean coverTheSame() {
    return log.digest().fromStart() && factor(scale, 1, 0) <= CLOSE;
  }

  private Validation.Series series() {
    List<Point> own =
        run.digest().course().stream()
            .map(
                point ->
                    new Point(
                        Math.round(scale * (double) point.allocatedBytes()),
                        point.afterBytes(),
                        point.survivorBytes()))
            .toList();
    return new Validation.Series(
        log.digest().course().stream().map(point -> match(point, own)).toList(), own);
  }

  private static Validation.Match match(Point logged, List<Point> own) {
    Optional<Point> nearest =
        own.stream()
            .min(
                Comparator.comparingLong(
                    point -> Math.abs(point.allocatedBytes() - logged.allocatedBytes())));
    return new Validation.Match(
        logged.allocatedBytes(),
        logged.afterBytes(),
        logged.survivorBytes(),
        nearest.map(point -> error(logged.afterBytes(), (double) point.afterBytes())).orElse(null),
        nearest
            .map(Point::survivorBytes)
            .map(bytes -> error(logged.survivorBytes(), (double) bytes))
            .orElse(null));
  }

  private List<String> warnings(Verdict verdict) {
    List<String> warnings = new ArrayList<>();
    if (!log.digest().fromStart()) {
      warnings.add(
          "the log does not begin at its JVM's start, and the run does, so their occupancy may"
              + " differ");
    }
    if (factor(scale, 1, 0) > CLOSE) {
      warnings.add(
          String.format(
              Locale.ROOT,
              "the log allocates %.2f times as much as the run; scaling assumes a steady load, and"
                  + " occupancy may differ",
              scale));
    }
    if (log.promotedBytes() == null) {
      warnings.add(
          "the log shows no generations, so promotion, survivors and the young size are not"
              + " compared; write it with -Xlog:gc*");
    }
    if (verdict != Verdict.AGREES && !log.unknownFlags().isEmpty()) {
      warnings.add(
          "the log does not show %s, so the run may differ in them; jcmd PID VM.flags gives them all"
              .formatted(String.join(", ", log.unknownFlags())));
    }
    log.warnings().forEach(warning -> warnings.add("in the log: " + warning));
    return warnings;
  }

  /** How many times the larger is the smaller, each being at least the floor. */
  private static double factor(double one, double other, double floor) {
    return Math.max(floor, Math.max(one, other)) / Math.max(floor, Math.min(one, other));
  }

  private static @Nullable Double error(@Nullable Long logged, double own) {
    if (logged == null || logged == 0) {
      return logged != null && own == 0 ? Double.valueOf(0) : null;
    }
    return rounded(own / (double) logged - 1);
  }

  private static double rounded(double value) {
    return Math.rint(value * 1e3) / 1e3 + 0.0;
  }
}
