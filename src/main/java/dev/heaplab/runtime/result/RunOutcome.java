package dev.heaplab.runtime.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a run ended. With an error, the result and timing are those so far. */
public record RunOutcome(
    RunResult result, RunTiming timing, @Nullable RunError error, List<String> warnings) {}
