package dev.heaplab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.plan.serial.ReferenceJvm;
import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/**
 * New heaps in a service that has been used, against the same programs on a warmed JVM with one GC
 * thread.
 */
class HotSpotBench {
  private static final int WARM_UPS = 4;
  private static final int RUNS = 5;
  private static final int ROUNDS = Integer.getInteger("rounds", 7);

  /** Each has the arguments that are the workload's defaults. */
  private static final List<String> PROGRAMS =
      List.of(
          "gcbench 18 16 500000 4 16", "cache 50000 3000000 64 1 42", "queue 20000 3000000 32 0");

  private record Sample(double simulatedMillis, double clientMillis) {}

  private record Round(double realMillis, double simulatedMillis, double overheadMillis) {
    double ratio() {
      return simulatedMillis / realMillis;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "generational, -XX:+UseSerialGC",
    "parallel, -XX:-UseSerialGC -XX:+UseParallelGC -XX:ParallelGCThreads=1",
    "g1, -XX:-UseSerialGC -XX:+UseG1GC -XX:ParallelGCThreads=1 -XX:ConcGCThreads=1"
  })
  void compare(String collector, String flags, @TempDir Path folder) throws Exception {
    ReferenceJvm jvm = new ReferenceJvm(folder);
    try (LocalService service = new LocalService()) {
      Api api = service.api().unchecked();
      use(api);
      Figures.row("%s | HotSpot | HeapLab | ratio | range | more for the client", collector);
      double product = 1;
      for (String program : PROGRAMS) {
        List<Round> rounds = new ArrayList<>();
        while (rounds.size() < ROUNDS) {
          rounds.add(round(jvm, flags, api, collector, program));
        }
        double ratio = median(rounds, Round::ratio);
        DoubleSummaryStatistics range =
            rounds.stream().mapToDouble(Round::ratio).summaryStatistics();
        Figures.row(
            "`%s` | %.0f ms | %.0f ms | %.2f | %.2f to %.2f | %.0f ms",
            program.split(" ")[0],
            median(rounds, Round::realMillis),
            median(rounds, Round::simulatedMillis),
            ratio,
            range.getMin(),
            range.getMax(),
            median(rounds, Round::overheadMillis));
        product *= ratio;
      }
      Figures.row("geometric mean | | | %.2f | |", Math.cbrt(product));
    }
  }

  /** Each round starts a JVM, because one launch can be half as slow again as the next. */
  private static Round round(
      ReferenceJvm jvm, String flags, Api api, String collector, String program) throws Exception {
    String output =
        jvm.run(flags + " -Xms96m -Xmx96m -Xmn32m -Drepeat=" + (WARM_UPS + RUNS), program);
    List<Sample> samples =
        Stream.generate(
                () ->
                    run(
                        api,
                        "{'collector': '%s', 'size': '96m', 'youngSize': '32m', 'machine': {'processors': 1}}"
                            .formatted(collector),
                        program.split(" ")[0],
                        "deterministic"))
            .limit(WARM_UPS + RUNS)
            .skip(WARM_UPS)
            .toList();
    return new Round(
        median(
            output.lines().skip(WARM_UPS).toList(), line -> Double.parseDouble(line.split(" ")[1])),
        median(samples, Sample::simulatedMillis),
        median(samples, sample -> sample.clientMillis() - sample.simulatedMillis()));
  }

  private static <T> double median(List<T> items, ToDoubleFunction<T> figure) {
    return Figures.median(items.stream().mapToDouble(figure));
  }

  /** Runs everything that could spoil the JIT's profiles. */
  private static void use(Api api) {
    for (String barrier : List.of("cell_state", "conditional_card", "card")) {
      for (String collector : List.of("concurrent", "parallel", "generational")) {
        String heap =
            "{'collector': '%s', 'barrier': '%s', 'cardSize': 256, 'orderings': {'referenceStore': 'seq_cst'}}"
                .formatted(collector, barrier);
        for (String mode : List.of("threads", "deterministic")) {
          PROGRAMS.forEach(program -> run(api, heap, program.split(" ")[0], mode));
        }
      }
      api.succeed("/v1/checks", "{'barrier': '%s'}".formatted(barrier));
    }
    run(api, "{'collector': 'g1'}", "buffers", "threads");
    // Other shapes, on the very kind of heap that is measured.
    run(api, "{'compactHeaders': true}", "synthetic", "deterministic");
    run(api, "{}", "shuffle", "deterministic");
  }

  private static Sample run(Api api, String heapRequest, String type, String mode) {
    String heap = api.heap(heapRequest);
    long start = System.nanoTime();
    JsonNode run =
        api.post(
                heap + "/runs?wait=60",
                "{'seed': 42, 'mode': '%s', 'workload': {'type': '%s'}}".formatted(mode, type))
            .expect(200);
    double clientMillis = (System.nanoTime() - start) / 1e6;
    assertThat(run.get("status").asString()).as("%s", run).isEqualTo("succeeded");
    api.delete(heap);
    return new Sample(run.at("/timing/wallMillis").asDouble(), clientMillis);
  }
}
