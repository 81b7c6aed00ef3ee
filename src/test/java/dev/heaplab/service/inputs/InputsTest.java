package dev.heaplab.service.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.Scripts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class InputsTest {
  private static final byte[] TRACE =
      "a T0 O1 S32 N1 C1\n+ T0 O1\na T0 O2 S32 N0 C1\n".getBytes(StandardCharsets.US_ASCII);

  private final Api api = LocalService.shared().api();

  @Test
  void anInputIsKeptOnceAndCanBeReplayed() {
    String path = "/v1/inputs/my%20trace+1.txt";
    Api.Reply created = api.put(path, TRACE);
    JsonNode input = created.expect(201);

    assertThat(input.get("name").asString()).isEqualTo("my trace+1.txt");
    assertThat(api.get(created.header("Location")).expect(200)).isEqualTo(input);
    assertThat(api.put(path, TRACE).expect(200)).isEqualTo(input);
    assertThat(api.put(path, Arrays.copyOf(TRACE, 18)).problem(409)).contains("other bytes");
    assertThat(api.items("/v1/inputs")).contains(input);
    JsonNode run =
        api.succeed(
            "/v1/runs",
            "{'heap': {'size': '4m'}, 'workload': {'type': 'trace', 'input': 'my trace+1.txt'}}");
    assertThat(run.at("/result/allocatedObjects").asInt()).isEqualTo(2);
    api.delete(path).expect(204);
    api.get(path).problem(404);
  }

  @Test
  void curlsDefaultFormTypeIsTakenAsTheFileButAMultipartFormIsNot() {
    api.unchecked()
        .send("PUT", "/v1/inputs/form", "application/x-www-form-urlencoded", TRACE)
        .expect(201);
    api.delete("/v1/inputs/form").expect(204);

    assertThat(
            api.send("PUT", "/v1/inputs/form", "multipart/form-data; boundary=x", TRACE)
                .problem(415))
        .contains("curl -T");
  }

  @Test
  void aMalformedFileLeavesNothingBehind() throws IOException {
    byte[] broken = "a T0 O1 S32 N1 C1\na T0 Ox\n".getBytes(StandardCharsets.US_ASCII);

    assertThat(api.put("/v1/inputs/broken", broken).problem(400)).containsIgnoringCase("line 2");

    api.get("/v1/inputs/broken").problem(404);
    try (Stream<Path> files = Files.walk(LocalService.shared().dataDir().resolve("inputs"))) {
      assertThat(files.filter(Files::isRegularFile)).hasSameSizeAs(api.items("/v1/inputs"));
    }
  }

  @Test
  void anInputThatAJobNeedsCannotBeDeleted() {
    api.put("/v1/inputs/needed", TRACE).expect(201);
    String heap = api.heap("{'size': '8m'}");
    api.submit(heap + "/runs", Api.ENDLESS);
    api.submit(heap + "/runs", "{'workload': {'type': 'trace', 'input': 'needed'}}");

    assertThat(api.delete("/v1/inputs/needed").problem(409)).contains("needed by");
    assertThat(
            api.post(heap + "/runs", "{'workload': {'type': 'heap_dump', 'input': 'needed'}}")
                .problem(400))
        .contains("trace");

    api.delete(heap).expect(204);
    api.delete("/v1/inputs/needed").expect(204);
  }

  private static byte[] serialLog(int jdk) throws IOException {
    return Files.readAllBytes(
        Path.of("src/test/resources/dev/heaplab/logs/" + jdk + "-serial.log.gz"));
  }

  @Test
  void aJobHoldsEveryLogThatAnyOfItsPointsNames() throws IOException {
    List<String> logs = List.of("/v1/inputs/held-a", "/v1/inputs/held-b", "/v1/inputs/held-c");
    for (String log : logs) {
      api.put(log, serialLog(21)).expect(201);
    }
    String sweep =
        api.submit(
            "/v1/sweeps",
            "{'heap': {'size': '8m'}, 'run': "
                + Api.ENDLESS
                + ", 'vary': {'run.calibration.input': ['held-a', 'held-a', 'held-b']}}");
    String heap = api.heap("{'size': '8m'}");
    String run =
        api.submit(
            heap + "/runs",
            Api.json(Api.ENDLESS).set("calibration", Api.json("{'inputs': ['held-c']}")));

    for (String log : logs) {
      String holder = log.endsWith("c") ? run : sweep;
      assertThat(api.delete(log).problem(409))
          .contains(holder.substring(holder.lastIndexOf('/') + 1));
      api.put(log, serialLog(17)).problem(409);
    }

    api.delete(heap).expect(204);
    api.cancel(sweep).expect(200);
    api.ended(sweep, "cancelled");
    api.ended(run, "cancelled");
    logs.forEach(log -> api.delete(log).expect(204));
  }

  @Test
  void ofAJobAndTheDeletionOfItsInputOnlyOneIsAccepted() throws Exception {
    String request =
        "{'heap': {'size': '8m'}, 'run': %s, 'vary': {'run.calibration.input': ['raced'], %s}}"
            .formatted(Api.ENDLESS, Scripts.seeds(3));
    Api quick = api.unchecked();
    Random random = new Random(1);
    for (int round = 0; round < 15; round++) {
      quick.put("/v1/inputs/raced", serialLog(21)).expect(201);
      CompletableFuture<Api.Reply> submission =
          CompletableFuture.supplyAsync(() -> quick.post("/v1/sweeps", request));
      LockSupport.parkNanos(random.nextLong(8_000_000));
      Api.Reply deletion = quick.delete("/v1/inputs/raced");

      if (deletion.status() == 204) {
        assertThat(submission.get().status()).isIn(400, 409);
      } else {
        deletion.problem(409);
        submission.get().expect(202);
        String sweep = submission.get().header("Location");
        quick.cancel(sweep).expect(200);
        quick.ended(sweep, "cancelled");
        quick.delete("/v1/inputs/raced").expect(204);
      }
    }
  }

  @Test
  void aStoredFileThatIsLostIsNotBlamedOnItsContent() throws IOException {
    try (LocalService own = new LocalService()) {
      own.api().put("/v1/inputs/lost", TRACE).expect(201);
      try (Stream<Path> files = Files.walk(own.dataDir().resolve("inputs"))) {
        Files.delete(files.filter(Files::isRegularFile).findFirst().orElseThrow());
      }

      String run =
          own.api()
              .submit(
                  "/v1/runs",
                  "{'heap': {'size': '4m'}, 'workload': {'type': 'trace', 'input': 'lost'}}");
      assertThat(own.api().ended(run, "failed").at("/error/kind").asString())
          .isEqualTo("unreadable_input");
    }
  }
}
