package dev.heaplab.plan.shared.generations;

import static dev.heaplab.heap.stats.Counter.COMMITTED_BYTES;
import static dev.heaplab.heap.stats.Counter.PEAK_COMMITTED_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.plan.Baseline;
import dev.heaplab.plan.serial.ReferenceJvm;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunControl;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.WorkloadContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A Serial heap that grows, and settled Parallel, against runs of Temurin 25.0.3. */
class RecordedRunsTest {
  static Stream<Named<JsonNode>> recordedRuns() throws IOException {
    List<Named<JsonNode>> runs = new ArrayList<>();
    for (String file : List.of("growing-serial", "parallel")) {
      String name = "/dev/heaplab/hotspot/" + file + "-runs.jsonl";
      try (InputStream lines = RecordedRunsTest.class.getResourceAsStream(name)) {
        new String(lines.readAllBytes())
            .lines()
            .map(JsonMapper.shared()::readTree)
            .forEach(run -> runs.add(Named.of(file + " " + run.get("name").asString(), run)));
      }
    }
    return runs.stream();
  }

  @ParameterizedTest
  @MethodSource("recordedRuns")
  void everyFigureOfEveryPauseMatches(JsonNode run) {
    JsonNode figures = run.get("runs").get(0);
    Baseline baseline =
        new Baseline(
            figures.get("baselineOldBytes").asLong(),
            figures.get("firstPromotionSampleBytes").asLong());
    String program = run.get("workload").asString() + " " + words(run.get("params"));
    List<CollectionRecord> records = new ArrayList<>();
    try (Simulation heap = new Simulation(Heaps.ofFlags(words(run.get("flags")), baseline))) {
      RunResult result =
          Heaps.succeeded(
              heap.run(
                  ReferenceJvm.workload(program).prepare(WorkloadContext.DEFAULTS),
                  ReferenceJvm.runConfig(program),
                  new RunControl(records::add)));

      assertThat(records)
          .map(RecordedRunsTest::row)
          .isEqualTo(run.get("pauses").valueStream().map(RecordedRunsTest::row).toList());
      assertThat(result.count(COMMITTED_BYTES))
          .isEqualTo(figures.get("finalCommittedBytes").asLong());
      assertThat(result.count(PEAK_COMMITTED_BYTES))
          .isEqualTo(figures.get("peakCommittedBytes").asLong());
    }
  }

  private static String words(JsonNode values) {
    return values.valueStream().map(JsonNode::asString).collect(Collectors.joining(" "));
  }

  /** Its kind, the bytes left in old and in from-space, and the sizes of young and old. */
  private static List<Object> row(JsonNode pause) {
    return List.of(
        pause.get(0).asString(),
        pause.get(1).asLong(),
        pause.get(2).asLong(),
        pause.get(4).asLong(),
        pause.get(5).asLong());
  }

  private static List<Object> row(CollectionRecord record) {
    CollectionRecord.SpaceChange old = record.change(Generations.OLD);
    return List.of(
        record.promotionFailed() ? "failed" : record.kind(),
        old.afterBytes(),
        record.change(Generations.FROM).afterBytes(),
        record.committedBytes() - old.capacityBytes(),
        old.capacityBytes());
  }
}
