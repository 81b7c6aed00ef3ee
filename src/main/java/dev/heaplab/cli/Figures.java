package dev.heaplab.cli;

import dev.heaplab.hotspot.log.price.Estimate;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.tuning.ranking.Samples;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What was measured of one run, or the medians of several. Resident memory is their largest. */
record Figures(
    double pauseMillis,
    double maxPauseMillis,
    double elapsedMillis,
    long peakResidentBytes,
    long pauses,
    long fullCollections,
    int runs) {
  /** {@code slowdown} brings a run that the clock stopped to the same work as the others. */
  static Figures of(RealRun run, double slowdown) {
    LogSurvey log = run.survey();
    return new Figures(
        log.pauseMillis() * slowdown,
        log.maxPauseMillis(),
        run.elapsedMillis() * slowdown,
        run.peakResidentBytes(),
        log.pauses(),
        log.digest().collections().getOrDefault(PauseType.FULL, 0L),
        1);
  }

  static Figures median(List<Figures> runs) {
    return new Figures(
        median(runs, Figures::pauseMillis),
        median(runs, Figures::maxPauseMillis),
        median(runs, Figures::elapsedMillis),
        runs.stream().mapToLong(Figures::peakResidentBytes).max().orElseThrow(),
        Math.round(median(runs, run -> (double) run.pauses)),
        Math.round(median(runs, run -> (double) run.fullCollections)),
        runs.size());
  }

  private static double median(List<Figures> runs, ToDoubleFunction<Figures> figure) {
    return Estimate.rounded(
        new Samples(runs.stream().map(figure::applyAsDouble).toList()).median());
  }
}
