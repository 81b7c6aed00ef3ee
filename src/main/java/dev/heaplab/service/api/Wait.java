package dev.heaplab.service.api;

import dev.heaplab.settings.Spelling;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Objects;

/** A request's {@code ?wait=}: how long its answer may be held for a job to end. */
public record Wait(Duration limit) {
  private static final double MAX_SECONDS = 60;

  static Wait of(HttpServletRequest request) {
    String seconds = Objects.requireNonNullElse(request.getParameter("wait"), "0");
    if (!seconds.matches("\\d+(\\.\\d+)?")) {
      throw Refusal.badField(
          "wait", "is " + Spelling.show(seconds) + ", but must be a number of seconds, 0 or more");
    }
    return new Wait(
        Duration.ofMillis((long) (1000 * Math.min(Double.parseDouble(seconds), MAX_SECONDS))));
  }
}
