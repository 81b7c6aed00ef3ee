package dev.heaplab.service.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.ServiceProcess;
import dev.heaplab.service.api.Json;
import dev.heaplab.settings.Sizes;
import dev.heaplab.workload.dump.DumpedProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/**
 * Large requests to every route of a service with the chart's defaults. Its name keeps it out of
 * the ordinary test run; docs/operations.md has the command.
 */
@EnabledOnOs(OS.LINUX)
class LargeLoadRun {
  private static final int VISITORS = Integer.getInteger("load.visitors", 4);
  private static final int ROUNDS = Integer.getInteger("load.rounds", 1);
  private static final long SEED = Long.getLong("load.seed", 1);

  @Test
  void noRequestFailsNoJobSticksAndMemoryStaysWithinTheLimit(@TempDir Path folder)
      throws Exception {
    JsonNode chart = yaml("helm/heaplab/values.yaml").get("server");
    long limitBytes = chart.get("memory").valueStream().mapToLong(LargeLoadRun::bytes).sum();
    Path dump = folder.resolve("dump.hprof");
    DumpedProgram.dump(dump, 1_000_000);
    try (ServiceProcess service =
        new ServiceProcess(
            List.of("-Xmx" + bytes(chart.at("/memory/javaHeap"))),
            folder.resolve("data"),
            List.of(
                "heaplab.memory-budget=" + bytes(chart.at("/memory/offHeapBudget")),
                "heaplab.workers=" + chart.get("poolSize")))) {
      Api api = service.api().unchecked();
      Client client = new Client(api.url());
      List<Callable<Visitor>> visitors = new ArrayList<>();
      for (int i = 0; i < VISITORS; i++) {
        Visitor visitor = new Visitor(client, api, SEED * VISITORS + i, folder, dump);
        visitors.add(() -> visit(visitor));
      }
      try (ExecutorService threads = Executors.newFixedThreadPool(VISITORS)) {
        assertThat(threads.invokeAll(visitors)).allSatisfy(Future::get);
      } finally {
        System.out.printf(
            "Answers by status: %s%nPeak resident memory: %d of %d MiB%n",
            client.answers(), service.peakResidentBytes() >> 20, limitBytes >> 20);
      }
      assertThat(service.log()).doesNotContain("OutOfMemoryError", " ERROR ");
      assertThat(service.peakResidentBytes()).isLessThan(limitBytes);
      assertThat(routes()).filteredOn(route -> !client.wasServed(route)).isEmpty();
      Api.eventually(
          () ->
              api.metric("heaplab_offheap_bytes") + api.metric("heaplab_java_heap_held_bytes")
                  == 0);
    }
  }

  private static Visitor visit(Visitor visitor) throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      for (Visitor.Visit visit : visitor.round()) {
        visit.make();
      }
    }
    return visitor;
  }

  private static List<String> routes() throws IOException {
    List<String> routes = new ArrayList<>();
    yaml("openapi.yaml")
        .get("paths")
        .forEachEntry(
            (path, item) ->
                item.propertyNames().stream()
                    .filter(method -> item.get(method).has("responses"))
                    .forEach(method -> routes.add(method.toUpperCase(Locale.ROOT) + " " + path)));
    return routes;
  }

  private static JsonNode yaml(String file) throws IOException {
    return Json.tree(new Yaml().load(Files.readString(Path.of(file))));
  }

  private static long bytes(JsonNode quantity) {
    return Sizes.parse("memory", quantity.asString().replace("i", ""));
  }
}
