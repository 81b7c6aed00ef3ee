package dev.heaplab.service.runs;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.workload.WorkloadSpec;
import org.jspecify.annotations.Nullable;

/** A run as the user wrote it. */
record RunRequest(
    @Nullable WorkloadSpec workload,
    @Nullable Mode mode,
    @Nullable Long seed,
    @Nullable Integer mutators,
    @Nullable Integer markers,
    @Nullable Boolean verify,
    @Nullable Boolean keepRoots,
    @Nullable Double timeLimitSeconds,
    @Nullable CalibrationRequest calibration) {

  RunConfig config() {
    RunConfig defaults = RunConfig.DEFAULTS;
    return new RunConfig(
        requireNonNullElse(mode, defaults.mode()),
        requireNonNullElse(seed, defaults.seed()),
        requireNonNullElse(mutators, defaults.mutators()),
        requireNonNullElse(markers, defaults.markers()),
        requireNonNullElse(verify, defaults.verify()),
        requireNonNullElse(keepRoots, defaults.keepRoots()));
  }
}
