package dev.heaplab.service.tunings;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.plan.CommonSettings;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.settings.ByteSize;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.tuning.search.Aim;
import dev.heaplab.tuning.search.Goal;
import dev.heaplab.tuning.search.Study;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tuning as the user wrote it, or with every default filled in. */
record TuningRequest(
    @Nullable String recording,
    @Nullable List<String> logs,
    @Nullable String jvmFlags,
    @Nullable Host machine,
    @Nullable Integer jdk,
    @Nullable Goal goal,
    @Nullable Double extraPausePercent,
    @Nullable Double maxPauseMillis) {
  private static final int MAX_LOGS = 16;

  /** A machine as requests spell it. */
  record Host(@ByteSize @Nullable Long memory, @Nullable Integer processors) {}

  TuningRequest {
    if (jdk != null && !CommonSettings.JDKS.contains(jdk.longValue())) {
      throw InvalidSettingException.mustBe("jdk", jdk, "one of " + CommonSettings.JDKS);
    }
    if (machine != null) {
      // Refused as a heap's would be.
      Long processors = machine.processors == null ? null : Long.valueOf(machine.processors);
      HeapSpec.DEFAULTS
          .with(CommonSettings.MEMORY, machine.memory)
          .with(CommonSettings.PROCESSORS, processors)
          .resolve();
    }
    if (logs != null && logs.size() > MAX_LOGS) {
      throw new InvalidSettingException(
          "logs", "names %d logs, but may name %d".formatted(logs.size(), MAX_LOGS));
    }
  }

  List<String> logNames() {
    return logs == null ? List.of() : logs.stream().distinct().toList();
  }

  Aim aim() {
    return new Aim(
        requireNonNullElse(goal, Goal.PAUSES),
        requireNonNullElse(extraPausePercent, Aim.USUAL_EXTRA_PERCENT),
        maxPauseMillis);
  }

  /** What is given, with its gaps filled from the machine that the files show. */
  @Nullable Machine machineOr(@Nullable Machine observed) {
    if (machine == null) {
      return observed;
    }
    if (observed == null && machine.memory == null) {
      throw new InvalidSettingException(
          "machine.memory", "is missing, and neither the recording nor a log gives it");
    }
    Machine known = requireNonNullElse(observed, new Machine(0, 2));
    return new Machine(
        machine.memory == null ? known.memoryBytes() : machine.memory,
        requireNonNullElse(machine.processors, known.processors()));
  }

  TuningRequest completedBy(Study study) {
    Machine host = study.machine();
    return new TuningRequest(
        recording,
        logNames(),
        study.present(),
        host == null ? null : new Host(host.memoryBytes(), host.processors()),
        study.heap(study.present()).jdk(),
        study.aim().goal(),
        study.aim().extraPausePercent(),
        maxPauseMillis);
  }
}
