package dev.heaplab.service.sweeps;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The number by which a sweep ranks its points: a path into a run's result or timing. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Objective(@Nullable String minimize, @Nullable String maximize) {
  Objective {
    if (minimize == null && maximize == null) {
      throw new InvalidSettingException(
          "minimize", "is missing; give it, or maximize, a path such as timing.cardScanMillis");
    }
    if (minimize != null && maximize != null) {
      throw new InvalidSettingException("maximize", "cannot go with minimize; give one of the two");
    }
    String path = Objects.requireNonNullElse(minimize, String.valueOf(maximize));
    if (!Measures.PATHS.contains(path)) {
      throw new InvalidSettingException(
          minimize != null ? "minimize" : "maximize",
          "is "
              + Spelling.show(path)
              + ", but must be one of "
              + String.join(", ", Measures.PATHS));
    }
  }

  String path() {
    return Objects.requireNonNull(minimize != null ? minimize : maximize);
  }

  boolean isTiming() {
    return path().startsWith("timing.");
  }
}
