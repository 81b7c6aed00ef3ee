package dev.heaplab.service.tunings;

import dev.heaplab.service.inputs.Input;
import dev.heaplab.service.inputs.Inputs;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.tuning.price.GcLog;
import dev.heaplab.tuning.search.Study;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Turns a request and its uploads into what a search starts from. */
@Component
final class Studies {
  private final Inputs inputs;

  Studies(Inputs inputs) {
    this.inputs = inputs;
  }

  /** A study with the ids of the inputs that it reads. */
  record Found(Study study, Set<String> inputIds) {}

  Found read(TuningRequest request, BooleanSupplier stopped) {
    Input recording = named("recording", request.recording());
    List<Input> uploads = request.logNames().stream().map(name -> named("logs", name)).toList();
    List<GcLog> logs =
        uploads.stream().map(input -> GcLog.of("logs", input.name(), input.description())).toList();
    Study study =
        Study.of(
            recording.name(),
            inputs.fileForJob(recording, stopped),
            logs,
            request.jvmFlags(),
            request::machineOr,
            request.jdk(),
            request.aim());
    return new Found(
        study,
        Stream.concat(Stream.of(recording), uploads.stream())
            .map(Input::id)
            .collect(Collectors.toSet()));
  }

  private Input named(String field, @Nullable String name) {
    return Optional.ofNullable(name)
        .flatMap(inputs::find)
        .orElseThrow(
            () ->
                InvalidSettingException.mustBe(
                    field, name, "the name of an input; upload it with PUT /v1/inputs/{name}"));
  }
}
