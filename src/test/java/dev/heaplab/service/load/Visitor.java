package dev.heaplab.service.load;

import static dev.heaplab.service.load.LargeRequests.TIME_LIMIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.service.Api;
import dev.heaplab.service.Scripts;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.awaitility.Awaitility;

/** One user, who submits large things, reads all that there is of them, and deletes them. */
final class Visitor {
  private static final String ALL = "?limit=10000";
  private static final List<String> OF_A_RUN = List.of("/collections" + ALL, "/gc.log");
  private static final List<String> OF_A_SWEEP = List.of("/points" + ALL, "/points.csv");

  /** Far longer than all that can be queued ahead of a job takes. */
  private static final Duration STUCK = Duration.ofMinutes(15);

  private final Client client;
  private final Api api;
  private final Random random;
  private final LargeRequests large;
  private final String name;
  private final Path file;
  private final Path dump;

  /** Something that a user does. */
  interface Visit {
    void make() throws IOException;
  }

  Visitor(Client client, Api api, long seed, Path folder, Path dump) {
    this.client = client;
    this.api = api;
    this.dump = dump;
    random = new Random(seed);
    large = new LargeRequests(random);
    name = "visitor" + seed;
    file = folder.resolve(name);
  }

  /** One visit of each kind, shuffled. */
  List<Visit> round() {
    List<Visit> visits =
        new ArrayList<>(
            List.of(
                this::catalogue,
                this::namedHeap,
                this::pastedFlags,
                this::lookup,
                () -> run("{'heap':%s,%s}".formatted(large.heap(), large.run())),
                () -> run(Scripts.run("64m", large.longScript())),
                () -> sweep(large.sweepOfLargeResults()),
                () -> sweep(large.sweepOfLongValues()),
                this::manyPoints,
                this::recording,
                this::trace,
                () -> replay(dump, "'type':'heap_dump','churn':{}"),
                this::log,
                this::litmus,
                this::barrier));
    Collections.shuffle(visits, random);
    return visits;
  }

  private void catalogue() {
    List.of("collectors", "workloads", "heaps", "runs", "sweeps", "checks", "inputs")
        .forEach(list -> client.get("/v1/" + list + ALL));
    List.of("scenarios", "protocols", "protocols/g1-refinement")
        .forEach(path -> client.get("/v1/checks/" + path));
    client.get("/v1/checks/protocols/g1-refinement/fixed.litmus");
    client.get("/v1/recorder");
  }

  private void namedHeap() {
    // If others hold the budget, a small heap still reaches every route.
    if (!onHeap(large.heap(), this::fillAndRead)) {
      onHeap("{'size':'32m'}", this::fillAndRead);
    }
  }

  private void pastedFlags() {
    onHeap(large.heapFromFlags(), _ -> client.get("/v1/heaps" + ALL));
  }

  /** The baseline gives the BOT something to cover. */
  private void lookup() {
    onHeap(
        "{'size':'32m','baseline':{'oldBytes':1048576,'promotedBytes':0}}",
        heap -> client.get(heap + "/bot/lookup?offset=0"));
  }

  private boolean onHeap(String request, Consumer<String> use) {
    String heap = client.json("POST", "/v1/heaps", request).header("Location");
    if (heap != null) {
      client.get(heap);
      use.accept(heap);
      client.delete(heap);
    }
    return heap != null;
  }

  /** Its jobs are cancelled if they are slow, since one ahead may wait for this heap to go. */
  private void fillAndRead(String heap) {
    Api.Reply run = client.json("POST", heap + "/runs?wait=10", "{" + large.run() + "}");
    List.of("/stats", "/bot?count=1000000", "/cards" + ALL, "/objects" + ALL, "/map?bins=16384")
        .forEach(part -> client.get(heap + part));
    follow(run, true, OF_A_RUN);
    follow(client.json("POST", heap + "/collections?wait=10", "{'verify':true}"), true, OF_A_RUN);
  }

  private void run(String request) {
    follow(client.json("POST", "/v1/runs?wait=2", request), isImpatient(), OF_A_RUN);
  }

  private void sweep(String request) {
    follow(client.json("POST", "/v1/sweeps?wait=2", request), isImpatient(), OF_A_SWEEP);
  }

  /** Always cancelled, since 50,000 trials take minutes. */
  private void manyPoints() {
    String request = large.sweepOfManyPoints(large.upTo(10_000), large.upTo(5));
    follow(client.json("POST", "/v1/sweeps?wait=10", request), true, OF_A_SWEEP);
  }

  private void recording() throws IOException {
    LargeInputs.recording(file, large.upTo(1_200_000), large.upTo(Format.MAX_CLASSES), random);
    replay(file, "'type':'recording','storesPerMiB':" + large.upTo(10_000));
  }

  private void trace() throws IOException {
    LargeInputs.trace(file, large.upTo(3_000_000), random);
    replay(file, "'type':'trace'");
  }

  private void replay(Path input, String fields) throws IOException {
    withInput(
        input,
        () ->
            run(
                "{'heap':%s,'workload':{%s,'input':'%s'},'verify':%s,%s}"
                    .formatted(large.heap(), fields, name, random.nextBoolean(), TIME_LIMIT)));
  }

  /** The run has more collections than are kept. */
  private void log() throws IOException {
    LargeInputs.log(file, large.upTo(300_000), random);
    String request =
        "{'heap':{'size':'1m'},'workload':{'type':'cache','slots':100,'steps':80000000},'calibration':{'input':'%s'},%s}"
            .formatted(name, TIME_LIMIT);
    withInput(
        file,
        () -> {
          client.get("/v1/inputs/" + name + "/pauses" + ALL);
          follow(
              client.json("POST", "/v1/runs", request),
              false,
              List.of("/collections" + ALL, "/gc.log", "/validation?log=" + name));
        });
  }

  private void withInput(Path content, Runnable use) throws IOException {
    String input = "/v1/inputs/" + name;
    if (client.send("PUT", input, BodyPublishers.ofFile(content)).status() < 300) {
      client.get(input);
      use.run();
      client.delete(input).expect(204);
    }
    Files.deleteIfExists(file);
  }

  private void litmus() {
    follow(
        client.send(
            "POST",
            "/v1/checks?timeLimitSeconds=20&minimize=%s&model=%s"
                .formatted(random.nextBoolean(), large.model()),
            BodyPublishers.ofString(large.litmus()),
            "Content-Type",
            "text/plain"),
        false,
        List.of());
  }

  private void barrier() {
    String request =
        "{'barrier':'cell_state','minimize':true,'model':'%s',%s}"
            .formatted(large.model(), TIME_LIMIT);
    follow(client.json("POST", "/v1/checks", request), true, List.of());
  }

  private boolean isImpatient() {
    return random.nextInt(4) == 0;
  }

  /** Sees a job to its end, unless it was refused, and reads these parts of it. */
  private void follow(Api.Reply submitted, boolean cancel, List<String> parts) {
    String job = submitted.header("Location");
    if (job == null) {
      return;
    }
    client.json("PATCH", job, "{'label':'" + name + "'}");
    if (cancel) {
      client.json("POST", job + "/cancel", "{}");
    }
    Awaitility.await(job)
        .pollInSameThread()
        .atMost(STUCK)
        .until(() -> status(job + "?wait=60").matches("succeeded|failed|cancelled"));
    if (status(job).equals("failed")) {
      assertThat(api.get(job).json().at("/error/kind").asString())
          .as(job)
          .isIn("time_limit", "out_of_memory", "budget_spent");
    }
    client.get(job, "Accept", "text/plain");
    client.get(job + "/request");
    parts.forEach(part -> client.get(job + part));
    client.delete(job);
  }

  private String status(String job) {
    return client.get(job).text().replaceFirst("(?s).*?\"status\":\"(\\w+)\".*", "$1");
  }
}
