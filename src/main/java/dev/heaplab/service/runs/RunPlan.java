package dev.heaplab.service.runs;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.inputs.Input;
import dev.heaplab.workload.WorkloadSpec;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A valid run on a heap with known settings.
 *
 * @param loaderBytes the memory that reading the input takes, beside the heap's
 * @param logs those that price it
 * @param calibration its echo
 */
public record RunPlan(
    HeapConfig heap,
    WorkloadSpec workload,
    RunConfig config,
    Duration timeLimit,
    @Nullable Input input,
    long loaderBytes,
    List<Input> logs,
    @Nullable ObjectNode calibration) {

  public ObjectNode echo() {
    ObjectNode echo =
        Json.object()
            .set("workload", Json.tree(workload))
            .setAll(Json.fields(config.pricedBy(null)));
    echo.remove("pricing");
    if (calibration != null) {
      echo.set("calibration", calibration);
    }
    return echo.set("timeLimitSeconds", Json.tree(Json.plain(timeLimit.toMillis() / 1000.0)));
  }

  /** For a run of its own. A name may later be another file's, so it has each input's digest. */
  ObjectNode echoWithDigests() {
    ObjectNode echo = echo();
    inputs()
        .forEach(each -> echo.withObjectProperty("inputSha256").put(each.name(), each.sha256()));
    return echo;
  }

  private Stream<Input> inputs() {
    return Stream.concat(Stream.ofNullable(input), logs.stream());
  }

  /** Of every input that the run names. */
  public Set<String> inputIds() {
    return inputs().map(Input::id).collect(Collectors.toSet());
  }

  List<String> warnings() {
    return Stream.concat(heap.warnings().stream(), config.warnings(heap).stream()).toList();
  }

  /** With the heap's own memory, which a named heap holds already. */
  long totalBytes() {
    return heap.offHeapBytes() + loaderBytes;
  }
}
