package dev.heaplab.plan.g1;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.g1.log.G1Log;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.RunControl;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.programs.Buffers;
import dev.heaplab.workload.programs.Cache;
import dev.heaplab.workload.programs.GcBench;
import dev.heaplab.workload.programs.Queue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The recordings are of Temurin 25.0.3, with G1 settled as docs/collectors.md says. */
class LikeG1Test {
  static Stream<Named<JsonNode>> recordedRuns() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/dev/heaplab/hotspot/g1-runs.jsonl"))
        .stream()
        .map(JsonMapper.shared()::readTree)
        .map(run -> Named.of(run.get("name").asString(), run));
  }

  @ParameterizedTest
  @MethodSource("recordedRuns")
  void everyCountAndEachPauseUpToTheFirstMixedOneMatches(JsonNode run) {
    HeapConfig config =
        Heaps.of(
            Map.of(
                "collector",
                "g1",
                "jvmFlags",
                run.get("flags").asString(),
                "markingDelay",
                0,
                "baseline",
                Map.of("oldBytes", run.at("/baseline/oldBytes").asLong())));
    List<String> pauses = new ArrayList<>();
    RunResult result;
    try (Simulation heap = new Simulation(config)) {
      RunConfig seeded =
          new RunConfig(Mode.DETERMINISTIC, run.at("/params/seed").asLong(1), 1, 1, false, false);
      result =
          Heaps.succeeded(
              heap.run(
                  workload(run).prepare(WorkloadContext.DEFAULTS),
                  seeded,
                  new RunControl(record -> pauses.addAll(rows(record)))));
    }

    List<String> real =
        run.get("pauses")
            .valueStream()
            .map(row -> String.join(" ", row.valueStream().map(JsonNode::asString).toList()))
            .toList();
    // The order of candidates rests on times that the JVM measures, and so it varies from there on.
    Predicate<String> beforeMixed = row -> !row.startsWith("mixed");
    assertThat(pauses.stream().takeWhile(beforeMixed))
        .containsExactlyElementsOf(real.stream().takeWhile(beforeMixed).toList());
    for (String name : run.get("max").propertyNames()) {
      long slack = name.endsWith("Bytes") ? run.get("max").get(name).asLong() / 100 : 0;
      assertThat(result.counts().getOrDefault(name, result.counts().get("g1." + name)))
          .as(name)
          .isBetween(
              run.get("min").get(name).asLong() - slack, run.get("max").get(name).asLong() + slack);
    }
  }

  private static WorkloadSpec workload(JsonNode run) {
    int[] n = run.get("params").valueStream().mapToInt(JsonNode::asInt).toArray();
    return switch (run.get("workload").asString()) {
      case "gcbench" -> new GcBench(n[0], n[1], n[2], n[3], n[4]);
      case "cache" -> new Cache(n[0], (long) n[1], n[2], n[3]);
      case "queue" -> new Queue(n[0], (long) n[1], n[2], n[3] != 0);
      default -> new Buffers(n[0], (long) n[1], n[2], n[3], n[4]);
    };
  }

  /** As the recordings have them: the kind, the regions after it, and then what it did. */
  private static List<String> rows(CollectionRecord record) {
    Map<String, Long> work = record.work();
    String regions =
        G1Log.KINDS.stream()
            .map(
                kind ->
                    " "
                        + record.change(kind.space()).capacityBytes()
                            / work.get(G1Log.REGION_BYTES))
            .collect(Collectors.joining());
    if (record.variant() == null) {
      return record.is(CollectionKind.FULL)
          ? List.of("full" + regions)
          : List.of("remark" + regions, "cleanup" + regions);
    }
    return List.of(
        "%s%s %d %d %d %d %d %d %d"
            .formatted(
                record.variant().replace('_', '-'),
                regions,
                work.get("edenRegionsBefore"),
                work.get("collectedOldRegions"),
                record.tenuringThreshold(),
                work.get("survivorCopiedBytes"),
                work.get("copiedToOldBytes"),
                work.get("eagerlyReclaimed"),
                work.get(G1Log.FAILED_REGIONS)));
  }
}
