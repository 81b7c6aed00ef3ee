package dev.heaplab.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.recorder.RecorderJar;
import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Records each of {@link Loads}, and compares its predicted young pauses with real JVMs'. */
class PauseBench {
  private static final String HEAP = " -Xms512m -Xmx512m ";
  private static final int REPEATS = 3;

  /** The logs of the first two give the prices, and the rest are predicted. */
  private static final List<String> SETTINGS =
      List.of(
          "-Xmn64m",
          "-Xmn16m",
          "-Xmn32m",
          "-Xmn128m",
          "-Xmn64m -XX:MaxTenuringThreshold=1",
          "-Xmn96m -XX:SurvivorRatio=2");

  private record Outcome(double error, boolean inRange) {}

  private final Api api = LocalService.shared().api();
  private final Map<String, List<Outcome>> outcomes = new LinkedHashMap<>();
  private RecorderJar runner;

  @Test
  void errors(@TempDir Path folder) throws Exception {
    runner = new RecorderJar(folder);
    for (String load : Loads.NAMES) {
      assertThat(runner.record(command(load, "-Xmx512m")).status()).isZero();
      api.put("/v1/inputs/" + load, Files.readAllBytes(runner.recording())).expect(201);
      compare(load, "Serial");
      compare(load, "G1");
    }
    outcomes.forEach(
        (row, all) -> {
          double[] errors = all.stream().mapToDouble(Outcome::error).sorted().toArray();
          Figures.row(
              "%s | %.0f%% | %.0f%% | %d of %d",
              row,
              100 * errors[errors.length / 2],
              100 * errors[errors.length * 9 / 10],
              all.stream().filter(Outcome::inRange).count(),
              all.size());
        });
  }

  private void compare(String load, String collector) throws Exception {
    List<String> logs = new ArrayList<>();
    for (String setting : SETTINGS) {
      String flags = "-XX:+Use" + collector + "GC" + HEAP + setting;
      List<JsonNode> real = new ArrayList<>();
      for (int i = 0; i < REPEATS; i++) {
        String log = runner.await(runner.startPlain(command(load, flags + " -Xlog:gc*"))).out();
        String name = "%s-%s-%d-%d".formatted(load, collector, SETTINGS.indexOf(setting), i);
        real.add(api.put("/v1/inputs/" + name, log.getBytes(UTF_8)).expect(201));
      }
      if (logs.size() < 2) {
        logs.add("'" + real.getFirst().get("name").asString() + "'");
        continue;
      }
      for (int used = 1; used <= logs.size(); used++) {
        JsonNode predicted =
            api.succeed(
                    "/v1/runs",
                    "{'heap':{'jvmFlags':'%s'},'workload':{'type':'recording','input':'%s'},'calibration':{'inputs':%s}}"
                        .formatted(flags, load, logs.subList(0, used)))
                .at("/result/predicted");
        String row = collector + " | " + used;
        note(row + " | sum", predicted, "youngPauseMillis", median(real, "totalMillis"));
        note(row + " | longest", predicted, "maxYoungPauseMillis", median(real, "maxMillis"));
      }
    }
  }

  private static double median(List<JsonNode> logs, String figure) {
    return Figures.median(
        logs.stream().mapToDouble(log -> log.at("/kinds/0/" + figure).asDouble()));
  }

  private void note(String row, JsonNode predicted, String figure, double real) {
    JsonNode range = predicted.at("/ranges/" + figure);
    outcomes
        .computeIfAbsent(row, _ -> new ArrayList<>())
        .add(
            new Outcome(
                Math.abs(predicted.get(figure).asDouble() / real - 1),
                range.get("low").asDouble() <= real && real <= range.get("high").asDouble()));
  }

  private static List<String> command(String load, String flags) {
    return Stream.of(
            List.of(RecorderJar.JAVA, "-cp", RecorderJar.CLASSES),
            List.of(flags.split(" ")),
            List.of(Loads.class.getName(), load))
        .flatMap(List::stream)
        .toList();
  }
}
