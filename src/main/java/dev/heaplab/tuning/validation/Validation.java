package dev.heaplab.tuning.validation;

import dev.heaplab.hotspot.log.survey.LogSurvey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run beside a log.
 *
 * @param scale what the run's totals are multiplied by, so that both allocate the same
 */
public record Validation(
    Verdict verdict,
    String summary,
    double scale,
    Allocated allocatedBytes,
    List<Setting> flags,
    List<Figure> figures,
    Series series,
    List<String> warnings) {

  /** For a summary of many. */
  public Validation withoutSeries() {
    return new Validation(
        verdict,
        summary,
        scale,
        allocatedBytes,
        flags,
        figures,
        new Series(List.of(), List.of()),
        warnings);
  }

  /** How far the run can be trusted to stand for the log's program. */
  public enum Verdict {
    AGREES,
    ROUGHLY,
    DISAGREES,
    FLAGS_DIFFER
  }

  /** Up to each side's last pause. */
  public record Allocated(long log, long run) {}

  /** A heap's setting. A young size is null where it is not fixed. */
  public record Setting(String name, @Nullable Long log, @Nullable Long run, boolean same) {}

  /** {@code error} is relative to the log's figure, and null if that is 0 or unknown. */
  public record Figure(
      String name, String unit, @Nullable Long log, @Nullable Number run, @Nullable Double error) {}

  /** The heap after collections. The run's allocation is scaled. */
  public record Series(List<Match> log, List<LogSurvey.Point> run) {}

  /** A collection of the log, with the errors of the run's nearest. */
  public record Match(
      long allocatedBytes,
      long afterBytes,
      @Nullable Long survivorBytes,
      @Nullable Double afterError,
      @Nullable Double survivorError) {}
}
