package dev.heaplab.service.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.Postgres;
import dev.heaplab.service.ServiceProcess;
import dev.heaplab.service.SmallDisk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/**
 * Clients keep submitting to a server and two workers, which meet a seeded series of kills, cut
 * connections, read-only spells and full disks. Afterwards all that was acknowledged must be there,
 * once, with the result of an undisturbed run. {@code -Dchaos.seed} and {@code -Dchaos.rounds}
 * change the series; the timing of the threads differs from run to run.
 */
@Tag("slow")
class ChaosTest {
  private static final long SEED = Long.getLong("chaos.seed", 1);
  private static final int ROUNDS = Integer.getInteger("chaos.rounds", 1);
  private static final int CLIENTS = 3;
  private static final int POINTS = 12;
  private static final String RUN =
      "{'workload': {'type': 'cache', 'slots': 2000, 'steps': 300000}, 'seed': %d}";

  private enum Fault {
    KILL_SERVER,
    KILL_WORKER,
    CUT_SERVER,
    CUT_WORKER,
    FLICKER,
    CRASH_DATABASE,
    READ_ONLY,
    FILL_DATABASE,
    FILL_WORKER
  }

  /** A job that the server has acknowledged. Its label is its own. */
  private record Accepted(String route, String request, String label, String path) {}

  /** A process with its own way to the database, which can be killed and started again. */
  private static final class Instance implements AutoCloseable {
    final Relay relay;
    final Path dataDir;
    final String role;
    ServiceProcess process;
    volatile Api api;

    Instance(Postgres database, Path dataDir, String role) throws IOException {
      relay = new Relay(database.port());
      this.dataDir = dataDir;
      this.role = role;
      start();
    }

    void start() throws IOException {
      process =
          new ServiceProcess(
              dataDir,
              Postgres.settings(relay.port()),
              "heaplab.role=" + role,
              "heaplab.workers=2");
      api = process.api().unchecked();
    }

    void restart() throws IOException {
      process.kill();
      start();
    }

    @Override
    public void close() throws IOException {
      process.close();
      relay.close();
    }
  }

  private final List<Accepted> jobs = new CopyOnWriteArrayList<>();
  private final List<String> heaps = new CopyOnWriteArrayList<>();
  private final Map<String, String> inputs = new ConcurrentHashMap<>();
  private volatile boolean over;

  @Test
  void allThatWasAcknowledgedIsThereOnceWithItsUndisturbedResult(@TempDir Path data)
      throws Exception {
    try (SmallDisk databaseDisk = new SmallDisk("400m");
        SmallDisk workerDisk = new SmallDisk("32m");
        Postgres database = Postgres.startOn(databaseDisk);
        Instance server = new Instance(database, data.resolve("server"), "server");
        Instance left = new Instance(database, workerDisk.path(), "worker");
        Instance right = new Instance(database, data.resolve("right"), "worker");
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS)) {
      List<Future<Void>> load =
          IntStream.range(0, CLIENTS)
              .mapToObj(client -> clients.submit(() -> submitUntilOver(server, client)))
              .toList();
      Random random = new Random(SEED);
      try {
        for (Fault fault : series(random)) {
          Duration spell = Duration.ofMillis(random.nextLong(1000, 12_000));
          Instance worker = random.nextBoolean() ? left : right;
          Thread.sleep(random.nextLong(1000, 4000));
          System.out.printf("%s for %d ms, after %d jobs%n", fault, spell.toMillis(), jobs.size());
          switch (fault) {
            case KILL_SERVER -> server.restart();
            case KILL_WORKER -> worker.restart();
            case CUT_SERVER -> during(spell, server.relay::cut, server.relay::mend);
            case CUT_WORKER -> during(spell, worker.relay::cut, worker.relay::mend);
            case FLICKER -> flicker(spell, List.of(server, left, right));
            case CRASH_DATABASE -> during(spell, database::crash, database::resume);
            case READ_ONLY ->
                during(spell, () -> database.setReadOnly(true), () -> database.setReadOnly(false));
            case FILL_DATABASE -> during(spell, databaseDisk::fill, databaseDisk::free);
            case FILL_WORKER -> during(spell, workerDisk::fill, workerDisk::free);
          }
          Api.eventually(() -> server.api.get("/actuator/health").status() == 200);
        }
      } finally {
        over = true;
      }
      for (Future<Void> client : load) {
        client.get();
      }
      verify(server.api, database.sql());
      for (Instance instance : List.of(server, left, right)) {
        Api.eventually(() -> instance.api.get("/actuator/health").status() == 200);
      }
    }
  }

  /** Each round has every fault once. */
  private static List<Fault> series(Random random) {
    List<Fault> series = new ArrayList<>();
    IntStream.range(0, ROUNDS).forEach(_ -> series.addAll(List.of(Fault.values())));
    Collections.shuffle(series, random);
    return series;
  }

  private interface Step {
    void take() throws IOException;
  }

  private static void during(Duration spell, Step begin, Step end)
      throws IOException, InterruptedException {
    begin.take();
    try {
      Thread.sleep(spell);
    } finally {
      end.take();
    }
  }

  /** Breaks connections often, so that some commits take effect although their answers are lost. */
  private static void flicker(Duration spell, List<Instance> instances)
      throws IOException, InterruptedException {
    for (long millis = 0; millis < spell.toMillis(); millis += 150) {
      for (Instance instance : instances) {
        instance.relay.cut();
        instance.relay.mend();
      }
      Thread.sleep(150);
    }
  }

  private Void submitUntilOver(Instance server, int client) throws InterruptedException {
    Random random = new Random(SEED * CLIENTS + client);
    for (int step = 0; !over; step++) {
      try {
        submit(server.api, "c" + client + "-" + step, random);
      } catch (UncheckedIOException _) {
        // The server is dead, and has acknowledged nothing.
      }
      Thread.sleep(random.nextLong(400));
    }
    return null;
  }

  private void submit(Api api, String name, Random random) {
    String run = RUN.formatted(random.nextInt(3));
    switch (random.nextInt(8)) {
      case 0 -> {
        if (heaps.size() < 30
            && isAcknowledged(api.post("/v1/heaps", "{'size': '256k', 'name': '" + name + "'}"))) {
          heaps.add(name);
        }
      }
      case 1, 2 -> {
        // A new name each time, so that no worker has a copy of it.
        Api.Reply upload = api.put("/v1/inputs/" + name, Points.TRACE);
        if (isAcknowledged(upload)) {
          inputs.put(name, upload.json().get("sha256").asString());
          submit(api, "/v1/sweeps", Points.sweep(POINTS, name), name);
        }
      }
      case 3 ->
          submit(
              api,
              "/v1/sweeps",
              "{'heap': {'size': '8m'}, 'run': %s, 'vary': {'heap.cardSize': [128, 512]}, 'repeats': 2, 'objective': {'minimize': 'result.cards.scannedBytes'}}"
                  .formatted(run),
              name);
      case 4 ->
          submit(api, "/v1/checks", "{'barrier': 'card', 'model': 'sc', 'scenario': 'scan'}", name);
      default ->
          submit(
              api,
              "/v1/runs",
              Api.json(run).set("heap", Api.json("{'size': '2m'}")).toString(),
              name);
    }
  }

  private void submit(Api api, String route, String request, String label) {
    Api.Reply reply = api.post(route, Api.json(request).put("label", label));
    if (isAcknowledged(reply)) {
      jobs.add(new Accepted(route, request, label, reply.header("Location")));
      // So that the load follows the machine's speed.
      api.get(reply.header("Location") + "?wait=2");
    }
  }

  private static boolean isAcknowledged(Api.Reply reply) {
    assertThat(reply.status()).as(reply.text()).isIn(200, 201, 202, 429, 503, 507);
    return reply.status() < 300;
  }

  private void verify(Api api, JdbcClient sql) {
    assertThat(jobs).hasSizeGreaterThan(20);
    heaps.forEach(name -> api.get("/v1/heaps/" + name).expect(200));
    inputs.forEach(
        (name, sha256) ->
            assertThat(api.get("/v1/inputs/" + name).expect(200).get("sha256").asString())
                .isEqualTo(sha256));

    Api calm = LocalService.shared().api().unchecked();
    calm.put("/v1/inputs/calm", Points.TRACE).expect(201);
    Map<String, List<JsonNode>> expected = new HashMap<>();
    for (Accepted job : jobs) {
      String request = job.request().replace("'" + job.label() + "'", "'calm'");
      assertThat(outcome(api, job.path()))
          .as("%s", job)
          .isEqualTo(
              expected.computeIfAbsent(
                  request, _ -> outcome(calm, calm.submit(job.route(), request))));
    }
    calm.delete("/v1/inputs/calm").expect(204);

    assertThat(sql.sql("select label from jobs where label is not null").query(String.class).list())
        .doesNotHaveDuplicates();
    // What was stored but never acknowledged ends too, and no ticket is left.
    Api.eventually(
        () ->
            sql.sql(
                        "select (select count(*) from tickets) + (select count(*) from jobs"
                            + " where ended_at is null)")
                    .query(Long.class)
                    .single()
                == 0);
    assertThat(
            sql.sql(
                    """
                    select distinct stored_bytes - length(definition) - length(echo) - length(result) - length(timing)
                           - (select coalesce(sum(length(content)), 0) from job_records where job_id = id)
                      from jobs where kind = 'run'
                    """)
                .query(Long.class)
                .list())
        .as("each run is charged for its documents and records once")
        .hasSize(1);
    System.out.printf(
        "%d jobs, %d heaps and %d inputs were acknowledged; %d jobs or trials took more than one"
            + " attempt%n",
        jobs.size(),
        heaps.size(),
        inputs.size(),
        sql.sql("select count(*) from jobs where attempt > 1").query(Long.class).single());
  }

  /** All that a job's user can read of it, but for times and names. */
  private static List<JsonNode> outcome(Api api, String job) {
    List<JsonNode> parts = new ArrayList<>(List.of(api.ended(job, "succeeded").get("result")));
    if (job.startsWith("/v1/sweeps")) {
      api.items(job + "/points").forEach(point -> parts.add(point.get("result")));
    } else if (job.startsWith("/v1/runs")) {
      api.items(job + "/collections").forEach(record -> parts.add(record.get("work")));
    }
    return parts;
  }
}
