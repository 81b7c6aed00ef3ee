package dev.heaplab.service.sweeps;

import dev.heaplab.settings.InvalidSettingException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A sweep as the user wrote it. {@code heap} and {@code run} stay trees until a point is chosen.
 */
record SweepRequest(
    @Nullable ObjectNode heap,
    @Nullable ObjectNode run,
    @Nullable ObjectNode vary,
    @Nullable Integer repeats,
    @Nullable Objective objective) {
  static final int MAX_REPEATS = 100;

  SweepRequest {
    if (repeats != null) {
      InvalidSettingException.requireRange("repeats", repeats, 1, MAX_REPEATS);
    }
  }
}
