package dev.heaplab.cli;

import static java.util.Objects.requireNonNull;

import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.hotspot.log.read.Pause;
import dev.heaplab.input.InputFile;
import dev.heaplab.tuning.price.GcLog;
import dev.heaplab.tuning.search.Advice;
import dev.heaplab.tuning.search.Aim;
import dev.heaplab.tuning.search.Goal;
import dev.heaplab.tuning.search.Jvms;
import dev.heaplab.tuning.search.Prospect;
import dev.heaplab.tuning.search.Reasons;
import dev.heaplab.tuning.search.Search;
import dev.heaplab.tuning.search.Study;
import dev.heaplab.tuning.validation.Validation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The simulator proposes, and the JVM disposes: one tuning, from the first run to the verdict. */
final class Tuner {
  // In runs' time, each with some seconds more, which a short program's tuning needs to start at
  // all.
  private static final double SIMULATING_RUNS = 4;
  private static final double EXPLORING_RUNS = 12;
  private static final double ALL_RUNS = 17;
  private static final double TRIAL_RUNS = 2;
  private static final Duration SLACK = Duration.ofSeconds(8);

  /** Runs that are kept back from exploring, to repeat the best. */
  private static final int CONFIRMING_RUNS = 3;

  private static final int MOST_CHARTED_PAUSES = 3000;

  private final Subject subject;
  private final Aim aim;
  private final int maxRuns;
  private final Consumer<String> progress;
  private final long startNanos = System.nanoTime();

  /** Each with the flags that it had, in order. */
  private final List<Map.Entry<String, RealRun>> runs = new ArrayList<>();

  private final Map<String, Trial> trials = new LinkedHashMap<>();
  private final List<Path> evidence = new ArrayList<>();

  Tuner(Subject subject, Aim aim, int maxRuns, Consumer<String> progress) {
    this.subject = subject;
    this.aim = aim;
    this.maxRuns = maxRuns;
    this.progress = progress;
  }

  TuneReport tune() throws IOException, InterruptedException {
    progress.accept("Running it as it is");
    RealRun first = runAsItIs();
    progress.accept("  " + Summary.of(Figures.of(first, 1)));
    progress.accept("Recording it");
    InputFile recording = subject.record();
    evidence.add(recording.path());
    ObservedJvm jvm = recording.description().jvm().or(first.survey().jvm());
    List<String> flags =
        Jvms.shapingFlags(Jvms.heap(requireNonNull(jvm.flags()), jvm.machine(), jvm.jdk()));
    Study study =
        new Study(
            recording,
            List.of(),
            List.of(),
            flags,
            jvm.machine(),
            jvm.jdk(),
            aim,
            first.elapsedMillis(),
            subject.isStopped());
    progress.accept(
        "  %s allocated, at most %s live"
            .formatted(
                Reasons.size(study.program().allocatedBytes()),
                Reasons.size(study.program().maxLiveBytes())));
    note(study.present(), first);
    // The first run may have filled the disk's cache, and every limit rests on these.
    progress.accept("Running it as it is again");
    note(study.present(), runAsItIs());
    progress.accept("  " + Summary.of(Figures.of(runs.getLast().getValue(), 1)));
    return new Session(study).run();
  }

  private RealRun runAsItIs() throws IOException, InterruptedException {
    try {
      return subject.runAsItIs();
    } catch (Subject.Failure failure) {
      throw new UntunableException(
          "with its own flags the program "
              + failure.getMessage()
              + (failure.output.isEmpty() ? "" : ". Its output ends:\n" + failure.output));
    }
  }

  private void note(String flags, RealRun run) {
    runs.add(Map.entry(flags, run));
    evidence.add(run.file().path());
  }

  /** The recording and the logs, while the scratch folder lasts. */
  List<Path> evidence() {
    return List.copyOf(evidence);
  }

  /** Of the last run under these flags. */
  List<Pause> pausesOf(String flags) {
    RealRun run = runsOf(flags).getLast();
    return run.log().pauses(run.file(), null, null, MOST_CHARTED_PAUSES).stream()
        .map(GcLog.Entry::pause)
        .toList();
  }

  private List<RealRun> runsOf(String flags) {
    return runs.stream()
        .filter(run -> run.getKey().equals(flags))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** The part that begins once the program is known. */
  private final class Session {
    private final Study study;
    private final Simulations simulations;
    private final RealRun reference = runs.getLast().getValue();
    private final double runMillis =
        runs.stream().mapToDouble(run -> run.getValue().elapsedMillis()).min().orElseThrow();
    private Trial present;

    Session(Study bare) throws InterruptedException {
      study = bare;
      simulations = new Simulations(informed(), time(SIMULATING_RUNS));
      progress.accept("Checking the replay against those runs");
      present = Trial.of(simulations.answer(Search::present));
      for (RealRun run : runsOf(study.present())) {
        present = present.with(figures(present, run));
      }
    }

    /** The study with every log so far. Its run time is that of the recorded work. */
    private Study informed() {
      double millis =
          subject.isStopped()
              ? Study.runMillis(reference.survey(), study.program()).orElse(runMillis)
              : runMillis;
      return new Study(
          study.recording(),
          runs.stream().map(run -> new Study.Witness(run.getValue().log(), run.getKey())).toList(),
          setbacks(),
          study.presentFlags(),
          study.machine(),
          study.jdk(),
          aim,
          millis,
          study.endless());
    }

    /**
     * A larger heap may mend any objection, but under other goals the next setting would be much
     * the same.
     */
    private List<Prospect> setbacks() {
      return trials.values().stream()
          .filter(
              trial ->
                  aim.goal() == Goal.MEMORY
                      ? judge().objection(trial).isPresent()
                      : trial.failure() != null)
          .map(Trial::prospect)
          .toList();
    }

    private Duration time(double plainRuns) {
      return SLACK.plusMillis((long) (plainRuns * runMillis));
    }

    private boolean mayRun(double plainRuns, int keptBack) {
      return subject.runs() + keptBack < maxRuns
          && System.nanoTime() - startNanos < time(plainRuns).toNanos();
    }

    private Judge judge() {
      return new Judge(aim, present);
    }

    TuneReport run() throws IOException, InterruptedException {
      Validation check =
          simulations.answer(Search::checks).stream()
              .map(Search.Check::validation)
              .findFirst()
              .orElse(null);
      progress.accept(
          "  "
              + (check == null
                  ? "The program never paused, so there is nothing to check."
                  : check.summary()));
      explore();
      while (mayRun(ALL_RUNS, 0) || (subject.runs() < maxRuns && isLeaderUnconfirmed())) {
        Optional<Trial> again = judge().toRepeat(trials.values());
        if (again.isPresent()) {
          measure(again.get(), "Repeating");
        } else if (judge().winner(trials.values()).isPresent()
            || !mayRun(EXPLORING_RUNS, 1)
            || !searchAndTry()) {
          break;
        }
      }
      return report(check);
    }

    /** One more run is then worth more than keeping to the time. */
    private boolean isLeaderUnconfirmed() {
      return judge().winner(trials.values()).isEmpty()
          && judge()
              .toRepeat(trials.values())
              .filter(trial -> trial.runs().size() < Judge.LEAST_RUNS)
              .isPresent();
    }

    private void explore() throws IOException, InterruptedException {
      boolean more = searchAndTry();
      // Until some setting has held, another is worth more than a repeat of one that has not.
      while (more
          && (judge().leader(trials.values()).isEmpty()
              ? mayRun(ALL_RUNS - 2, 1)
              : mayRun(EXPLORING_RUNS, CONFIRMING_RUNS))) {
        more = searchAndTry();
      }
    }

    /** Tries each collector that has no log yet and might win, or else the one best setting. */
    private boolean searchAndTry() throws IOException, InterruptedException {
      progress.accept(
          trials.isEmpty()
              ? "Searching in simulation"
              : "Searching again, with the prices of those runs");
      simulations.learn(informed(), Duration.ofMillis((long) runMillis));
      List<Prospect> finalists = simulations.answer(Search::finalists);
      progress.accept("  %d settings simulated so far".formatted(simulations.settingsTried()));
      boolean any = false;
      for (Prospect next : finalists) {
        boolean fresh =
            !trials.containsKey(next.jvmFlags()) && !next.jvmFlags().equals(study.present());
        boolean unseen =
            trials.values().stream()
                .noneMatch(trial -> trial.prospect().collector().equals(next.collector()));
        if (fresh
            && (!any || (unseen && mayRun(EXPLORING_RUNS, CONFIRMING_RUNS)))
            && judge().isPromising(next, trials.values())) {
          measure(Trial.of(next), "Trying");
          any = true;
          if (aim.goal() == Goal.MEMORY) {
            repeatIfUnlucky(next.jvmFlags());
            // The other collectors' heaps are no smaller, and this run says whether they may be as
            // small.
            break;
          }
        }
      }
      return any;
    }

    /** An objection sends the search to larger heaps, which one slow run must not do. */
    private void repeatIfUnlucky(String flags) throws IOException, InterruptedException {
      while (judge().mayBeUnlucky(requireNonNull(trials.get(flags))) && mayRun(ALL_RUNS, 1)) {
        measure(requireNonNull(trials.get(flags)), "Repeating");
      }
    }

    private void measure(Trial trial, String verb) throws IOException, InterruptedException {
      boolean own = trial.flags().equals(study.present());
      progress.accept(own ? "Running it as it is again" : verb + " " + trial.flags());
      try {
        RealRun run =
            own
                ? runAsItIs()
                : subject.runWith(trial.flags(), time(TRIAL_RUNS).minus(SLACK.dividedBy(2)));
        note(trial.flags(), run);
        Trial measured = trial.with(figures(trial, run));
        progress.accept("  " + Summary.of(measured.runs().getLast()));
        if (own) {
          present = measured;
        } else {
          trials.put(trial.flags(), measured);
        }
      } catch (Subject.Failure failure) {
        progress.accept("  It " + failure.getMessage());
        trials.put(trial.flags(), trial.failed(String.valueOf(failure.getMessage())));
      }
    }

    private Figures figures(Trial trial, RealRun run) {
      double sizeRatio =
          (double) trial.prospect().counts().allocatedBytes()
              / (double) Math.max(1, present.prospect().counts().allocatedBytes());
      return Figures.of(run, subject.isStopped() ? run.slowdown(reference, sizeRatio) : 1);
    }

    private TuneReport report(@Nullable Validation check) throws InterruptedException {
      Judge judge = judge();
      Trial chosen = judge.winner(trials.values()).orElse(present);
      boolean change = !chosen.equals(present);
      int headroom = simulations.answer(search -> search.headroomPercent(chosen.flags()));
      simulations.learn(informed(), Duration.ofMillis((long) runMillis));
      List<Prospect> curve =
          simulations.answer(search -> search.curve(search.prospect(chosen.flags())));
      Long limit =
          MemoryLimit.of(
              runsOf(chosen.flags()),
              chosen.prospect().heapBytes(),
              chosen.prospect().counts().allocatedBytes());
      return new TuneReport(
          change ? Advice.Verdict.CHANGE : Advice.Verdict.KEEP,
          chosen.flags(),
          chosen.prospect().heapBytes(),
          limit,
          present.median(),
          chosen.median(),
          change ? Reasons.of(study, present.prospect(), chosen.prospect()) : whyKeep(judge),
          headroom,
          Caveats.of(study, check, change, headroom),
          aim,
          subject.words(),
          study.present(),
          present.prospect().heapBytes(),
          study.program().maxLiveBytes(),
          check == null ? null : check.verdict(),
          trials.values().stream().map(trial -> TuneReport.Tried.of(trial, judge)).toList(),
          curve,
          simulations.settingsTried(),
          subject.runs(),
          (System.nanoTime() - startNanos) / 1_000_000);
    }

    private String whyKeep(Judge judge) {
      if (trials.isEmpty()) {
        return "No simulated setting gained enough, within the limits and with a fifth more live"
            + " data, to be worth a run.";
      }
      if (judge.toRepeat(trials.values()).isPresent()) {
        return "The runs that were allowed did not tell any setting from the present one; a quieter"
            + " machine would help.";
      }
      return judge.leader(trials.values()).isEmpty()
          ? "Each setting that was run failed or passed a limit."
          : "No setting gained more than the runs differ from each other.";
    }
  }
}
