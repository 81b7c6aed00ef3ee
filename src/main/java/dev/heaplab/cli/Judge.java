package dev.heaplab.cli;

import dev.heaplab.tuning.search.Aim;
import dev.heaplab.tuning.search.Goal;
import dev.heaplab.tuning.search.Prospect;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Decides between measured settings. Nothing that it recommends rests on the simulation alone. */
record Judge(Aim aim, Trial present) {
  /** Runs of a setting before it is recommended, and before it is given up as no clear gain. */
  static final int LEAST_RUNS = 2;

  static final int MOST_RUNS = 3;

  /** A gain is worth a change of flags from here on. */
  private static final double WORTHWHILE = 0.9;

  /**
   * Nor does it count in pauses below this share of the run, or in a longest pause below a
   * millisecond.
   */
  private static final double NOTABLE_SHARE = 0.001;

  /**
   * Two runs can tell settings apart by this factor, and a limit missed by it needs no second look.
   */
  private static final double BEYOND_DOUBT = 1.25;

  double figure(Trial trial) {
    return figure(trial, trial.median());
  }

  private double figure(Trial trial, Figures run) {
    return aim.figure(
        trial.pauseMillis(run), trial.maxPauseMillis(run), trial.prospect().heapBytes());
  }

  /** Why the trial cannot be recommended, if it cannot. */
  Optional<String> objection(Trial trial) {
    return objection(trial, 1);
  }

  private Optional<String> objection(Trial trial, double leniency) {
    // Barriers and concurrent work cost time outside pauses.
    return objectionButForTime(trial, leniency)
        .or(
            () ->
                isTooSlow(trial.median(), leniency)
                    ? Optional.of("makes the program slower")
                    : Optional.empty());
  }

  private Optional<String> objectionButForTime(Trial trial, double leniency) {
    if (trial.failure() != null) {
      return Optional.of(trial.failure());
    }
    Figures then = trial.median();
    if (!aim.allowsLongest(trial.maxPauseMillis(then) / leniency)) {
      return Optional.of("has too long a pause");
    }
    return trial.pauseMillis(then) / leniency > present.pauseMillis(present.median()) + allowance()
        ? Optional.of("pauses for more than is allowed")
        : Optional.empty();
  }

  private boolean isTooSlow(Figures run, double leniency) {
    return run.elapsedMillis() / leniency > present.median().elapsedMillis() + allowance();
  }

  private double allowance() {
    return aim.extraMillis(present.median().elapsedMillis());
  }

  /**
   * Whether only its run time speaks against the trial, and another run may clear it. Other work on
   * the machine slows single runs by far more than the allowance, and never speeds one up.
   */
  boolean mayBeUnlucky(Trial trial) {
    return objectionButForTime(trial, 1).isEmpty()
        && isTooSlow(trial.median(), 1)
        && trial.runs().size() < MOST_RUNS
        && (trial.runs().size() == 1 || trial.runs().stream().anyMatch(run -> !isTooSlow(run, 1)));
  }

  private Comparator<Trial> order() {
    return Comparator.<Trial>comparingDouble(this::figure)
        .thenComparingDouble(trial -> trial.median().pauseMillis());
  }

  /** The best against which nothing speaks, whether or not it beats the present flags. */
  Optional<Trial> leader(Collection<Trial> trials) {
    return trials.stream().filter(trial -> objection(trial).isEmpty()).min(order());
  }

  /** The best that has run often enough, and gains more than the runs scatter. */
  Optional<Trial> winner(Collection<Trial> trials) {
    return leader(
        trials.stream()
            .filter(trial -> trial.runs().size() >= LEAST_RUNS && isClearGain(trial))
            .toList());
  }

  private boolean isClearGain(Trial trial) {
    return breaksTheLimit(present) || (isWorthwhile(figure(trial)) && worst(trial) < best(present));
  }

  private boolean breaksTheLimit(Trial trial) {
    return !aim.allowsLongest(trial.maxPauseMillis(trial.median()));
  }

  private boolean isWorthwhile(double figure) {
    double least =
        aim.goal() == Goal.PAUSES
            ? Math.max(1, NOTABLE_SHARE * present.median().elapsedMillis())
            : 1;
    return breaksTheLimit(present)
        || (figure < WORTHWHILE * figure(present) && figure(present) - figure > least);
  }

  private double worst(Trial trial) {
    return trial.runs().stream().mapToDouble(run -> figure(trial, run)).max().orElseThrow();
  }

  private double best(Trial trial) {
    return trial.runs().stream().mapToDouble(run -> figure(trial, run)).min().orElseThrow();
  }

  /** Whether a setting that has not run yet should beat both the present flags and the leader. */
  boolean isPromising(Prospect prospect, Collection<Trial> trials) {
    // Without a log of its collector, a prediction may be as wrong as its range.
    double hope =
        prospect.logged()
            ? aim.figure(
                prospect.pauseMillis().millis(),
                prospect.maxPauseMillis().millis(),
                prospect.heapBytes())
            : aim.figure(
                    prospect.pauseMillis().low(),
                    prospect.maxPauseMillis().low(),
                    prospect.heapBytes())
                / BEYOND_DOUBT;
    return isWorthwhile(hope)
        && leader(trials).map(leader -> hope < WORTHWHILE * figure(leader)).orElse(true);
  }

  /** The setting of which one more run could change the verdict, the present one included. */
  Optional<Trial> toRepeat(Collection<Trial> trials) {
    List<Trial> open =
        trials.stream()
            .filter(
                trial -> objection(trial, BEYOND_DOUBT).isEmpty() && isWorthwhile(figure(trial)))
            .sorted(order())
            .toList();
    Optional<Trial> unconfirmed = leader(open).filter(trial -> trial.runs().size() < LEAST_RUNS);
    if (unconfirmed.isPresent()) {
      return unconfirmed;
    }
    for (Trial trial : open) {
      boolean settled = objection(trial).isEmpty() && isClearGain(trial);
      if (trial.runs().size() < (settled ? LEAST_RUNS : MOST_RUNS)) {
        return Optional.of(trial);
      }
      if (settled) {
        return open.stream()
            .filter(
                rival ->
                    aim.goal() != Goal.MEMORY
                        && rival.runs().size() < LEAST_RUNS
                        && figure(rival) < BEYOND_DOUBT * figure(trial))
            .findFirst();
      }
      if (present.runs().size() < MOST_RUNS) {
        return Optional.of(present);
      }
    }
    return Optional.empty();
  }
}
