package dev.heaplab.tuning.ranking;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.heaplab.settings.InvalidSettingException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A limit on one of a run's figures. A point that passes it is not ranked. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Bound(String measure, @Nullable Double atMost, @Nullable Double atLeast) {
  public Bound(@Nullable String measure, @Nullable Double atMost, @Nullable Double atLeast) {
    if (measure == null) {
      throw new InvalidSettingException(
          "measure", "is missing; give a path such as result.predicted.maxPauseMillis");
    }
    if (!Measures.PATHS.contains(measure)) {
      throw InvalidSettingException.mustBe(
          "measure", measure, "one of " + String.join(", ", Measures.PATHS));
    }
    if (atMost == null && atLeast == null) {
      throw new InvalidSettingException("atMost", "is missing; give it, atLeast or both");
    }
    if (atMost != null && atLeast != null && atLeast > atMost) {
      throw InvalidSettingException.mustBe("atLeast", atLeast, "no more than atMost, " + atMost);
    }
    this.measure = measure;
    this.atMost = atMost;
    this.atLeast = atLeast;
  }

  /** How a value lies outside the limits, as in "above 50". */
  Optional<String> breach(double value) {
    if (atMost != null && value > atMost) {
      return Optional.of("above " + Measures.plain(atMost));
    }
    return atLeast != null && value < atLeast
        ? Optional.of("below " + Measures.plain(atLeast))
        : Optional.empty();
  }

  /** The distance to the nearer limit. */
  double slack(double value) {
    return Math.min(
        atMost == null ? Double.MAX_VALUE : atMost - value,
        atLeast == null ? Double.MAX_VALUE : value - atLeast);
  }
}
