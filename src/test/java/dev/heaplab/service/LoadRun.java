package dev.heaplab.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/**
 * Many clients creating, running, cancelling and deleting at once. Its name keeps it out of the
 * ordinary test run: {@code ./mvnw test -Dtest=LoadRun}, with {@code -Dload.seconds} and {@code
 * -Dload.clients} to change its size.
 */
class LoadRun {
  private static final int CLIENTS = Integer.getInteger("load.clients", 32);
  private static final int SECONDS = Integer.getInteger("load.seconds", 120);

  private final Map<Integer, LongAdder> answers = new ConcurrentHashMap<>();

  @Test
  void noRequestFailsAndNothingLeaks() throws Exception {
    try (LocalService service = new LocalService("heaplab.memory-budget=512m");
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS)) {
      Api api = service.api().unchecked();
      Set<Thread> before = Thread.getAllStackTraces().keySet();
      Instant end = Instant.now().plusSeconds(SECONDS);
      List<Future<?>> ends = new ArrayList<>();
      for (int client = 0; client < CLIENTS; client++) {
        Random random = new Random(client);
        ends.add(
            clients.submit(
                () -> {
                  while (Instant.now().isBefore(end)) {
                    visit(api, random);
                  }
                }));
      }
      for (Future<?> client : ends) {
        client.get();
      }
      clients.shutdown();
      // Two clients may have made and deleted a heap of one name in any order.
      api.items("/v1/heaps")
          .forEach(heap -> api.delete("/v1/heaps/" + heap.get("name").asString()));

      Api.eventually(
          () ->
              api.metric("heaplab_jobs", "status='queued'")
                      + api.metric("heaplab_jobs", "status='running'")
                  == 0);
      await()
          .atMost(Duration.ofSeconds(90))
          .untilAsserted(() -> assertThat(newThreads(before)).isEmpty());
      System.out.println("Answers by status: " + new TreeMap<>(answers));
      assertThat(answers.keySet()).isSubsetOf(200, 201, 202, 204, 404, 409, 429, 507);
      assertThat(api.items("/v1/runs?status=failed")).map(run -> run.get("error")).isEmpty();
      assertThat(api.metric("heaplab_offheap_bytes")).isZero();
      assertThat(api.metric("heaplab_workers_busy")).isZero();
    }
  }

  /** Leaves out the clients' threads and the libraries' bounded pools. */
  private static List<String> newThreads(Set<Thread> before) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !before.contains(thread))
        .map(Thread::getName)
        .filter(
            name ->
                !name.matches(
                    "(HttpClient|awaitility|http-nio|db-scheduler|scheduling|ForkJoinPool|VirtualThread|HikariPool).*"))
        .toList();
  }

  private void visit(Api api, Random random) {
    String name = "load-" + random.nextInt(2 * CLIENTS);
    String heap = "/v1/heaps/" + name;
    ObjectNode spec =
        Api.json("{'size': '8m'}")
            .put("collector", random.nextBoolean() ? "generational" : "concurrent");
    ObjectNode run =
        Api.json(Api.SHORT)
            .put("mode", random.nextBoolean() ? "threads" : "deterministic")
            .put("mutators", 1 + random.nextInt(2));
    count(api.post("/v1/heaps", spec.deepCopy().put("name", name)));
    Api.Reply job =
        count(
            switch (random.nextInt(5)) {
              case 0 -> api.post("/v1/runs?wait=1", run.set("heap", spec));
              case 1 ->
                  api.post(
                      "/v1/sweeps?wait=1",
                      Api.json("{'vary': {'run.seed': [1, 2, 3]}}")
                          .set("heap", spec)
                          .set("run", run));
              case 2 -> api.post(heap + "/runs", Api.ENDLESS);
              default -> api.post(heap + "/runs?wait=1", run);
            });
    count(api.get(heap + List.of("/stats", "/map", "/bot", "/objects").get(random.nextInt(4))));
    String path = job.header("Location");
    // Sweeps wait behind everything else, so they would fill the queue if they were left.
    if (path != null && (path.contains("sweeps") || random.nextBoolean())) {
      count(api.cancel(path));
      count(api.delete(path));
    }
    count(api.delete(heap));
  }

  private Api.Reply count(Api.Reply reply) {
    answers.computeIfAbsent(reply.status(), _ -> new LongAdder()).increment();
    return reply;
  }
}
