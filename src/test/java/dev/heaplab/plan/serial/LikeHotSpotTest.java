package dev.heaplab.plan.serial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.plan.Baseline;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.inspect.HeapReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The recordings are of Temurin 25.0.3. */
class LikeHotSpotTest {
  private static InputStream resource(String name) {
    return LikeHotSpotTest.class.getResourceAsStream("/dev/heaplab/hotspot/" + name);
  }

  static Stream<Named<JsonNode>> recordedRuns() throws IOException {
    try (InputStream lines = resource("serial-runs.jsonl")) {
      return new String(lines.readAllBytes())
          .lines()
          .map(JsonMapper.shared()::readTree)
          .map(run -> Named.of(run.get("name").asString(), run));
    }
  }

  @ParameterizedTest
  @MethodSource("recordedRuns")
  void everyPauseMatchesTheRecording(JsonNode run) {
    JsonNode figures = run.get("runs").get(0);
    new ReferenceJvm.Log(
            new Baseline(
                figures.get("baselineOldBytes").asLong(),
                figures.get("firstPromotionSampleBytes").asLong()),
            0,
            run.get("pauses")
                .valueStream()
                .map(
                    row ->
                        new ReferenceJvm.Pause(
                            row.get(0).asString(), row.get(1).asLong(), row.get(2).asLong()))
                .toList())
        .assertSimulatedAlike(
            words(run.get("flags")),
            run.get("workload").asString() + " " + words(run.get("params")));
  }

  private static String words(JsonNode values) {
    return values.valueStream().map(JsonNode::asString).collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "-Xms20m -Xmx20m -Xmn6m, cache 30000 900000 40 2 7",
    "-Xms22m -Xmx22m -Xmn12m -XX:GCCardSizeInBytes=128 -XX:SurvivorRatio=4, queue 60000 1500000 24"
        + " 0",
    "-Xms16m -Xmx16m -Xmn5m -XX:+UseCompactObjectHeaders -XX:MaxTenuringThreshold=3, gcbench 16 14"
        + " 100000 4 14",
  })
  void everyPauseMatchesARealJvm(String flags, String program, @TempDir Path folder)
      throws Exception {
    ReferenceJvm.Log log = new ReferenceJvm(folder).log(flags, program);
    assertThat(log.pauses()).hasSizeGreaterThan(10);
    log.assertSimulatedAlike(flags, program);
  }

  @ParameterizedTest
  @CsvSource({"a-128.json.gz, -", "b-1024.json.gz, +"})
  void theBotHasTheBytesOfARunningJvm(String file, String compactHeaders) throws IOException {
    JsonNode real = JsonMapper.shared().readTree(new GZIPInputStream(resource(file)));
    String flags =
        "-Xms256m -Xmx256m -Xmn128m -XX:GCCardSizeInBytes="
            + real.get("cardSize")
            + " -XX:"
            + compactHeaders
            + "UseCompactObjectHeaders";
    try (Simulation heap = new Simulation(Heaps.ofFlags("-XX:+UseSerialGC " + flags))) {
      Heaps.run(
          heap,
          mutator -> {
            Roots roots = mutator.roots().create(Roots.Kind.HANDLES);
            real.get("objectBytes")
                .forEach(
                    size ->
                        roots.add(
                            mutator.allocate(mutator.shapes().instanceOfSize(0, size.asLong()))));
            mutator.controls().collect(CollectionKind.FULL);
          },
          Heaps.VERIFIED);
      assertThat(heap.read(reader -> reader.bot(0, HeapReader.MAX_BOT_ENTRIES)).entries())
          .isEqualTo(real.get("entries").valueStream().map(JsonNode::asInt).toList());
    }
  }
}
