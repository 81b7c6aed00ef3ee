package dev.heaplab.cli;

import dev.heaplab.tuning.search.Prospect;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A setting that has been run on the real JVM.
 *
 * @param prospect what the simulation expected of it beforehand
 * @param failure how a run of it failed, if one did
 */
record Trial(Prospect prospect, List<Figures> runs, @Nullable String failure) {
  static Trial of(Prospect prospect) {
    return new Trial(prospect, List.of(), null);
  }

  String flags() {
    return prospect.jvmFlags();
  }

  Trial with(Figures run) {
    return new Trial(prospect, Stream.concat(runs.stream(), Stream.of(run)).toList(), failure);
  }

  Trial failed(String how) {
    return new Trial(prospect, runs, how);
  }

  Figures median() {
    return Figures.median(runs);
  }

  /** With the part of a full collection that a server has put off beyond the run. */
  double pauseMillis(Figures run) {
    return run.pauseMillis() + prospect.deferredMillis();
  }

  double maxPauseMillis(Figures run) {
    return prospect.deferredMillis() > 0
        ? Math.max(run.maxPauseMillis(), prospect.maxPauseMillis().millis())
        : run.maxPauseMillis();
  }
}
