package dev.heaplab.service.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.api.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RunsTest {
  private final Api api = LocalService.shared().api();
  private final String heap = api.heap("{'size': '8m'}");

  @AfterEach
  void deleteHeap() {
    api.delete(heap).expect(204);
  }

  @Test
  void aRunEchoesItsDefaultsAndKeepsARecordOfEachCollection() {
    Api.Reply reply = api.post(heap + "/runs?wait=60", Api.SHORT);
    JsonNode run = reply.expect(200);
    int collections =
        run.at("/result/youngCollections").asInt() + run.at("/result/fullCollections").asInt();

    assertThat(run.get("status").asString()).isEqualTo("succeeded");
    assertThat(run.get("progress").asDouble()).isEqualTo(1);
    assertThat(run.get("mode").asString()).isEqualTo("deterministic");
    assertThat(run.get("timeLimitSeconds").asInt()).isEqualTo(600);
    assertThat(collections).isGreaterThan(2);
    assertThat(api.items(reply.header("Location") + "/collections?limit=2")).hasSize(collections);
    assertThat(api.get(reply.header("Location") + "/gc.log").text().lines())
        .filteredOn(line -> line.matches(".*Pause (Young|Full).*ms"))
        .hasSize(collections);
  }

  @Test
  void aOneOffRunEqualsARunOnANewHeap() {
    JsonNode named = api.succeed(heap + "/runs", Api.SHORT);
    JsonNode oneOff =
        api.succeed("/v1/runs", Api.json(Api.SHORT).set("heap", Api.json("{'size': '8m'}")));

    assertThat(oneOff.get("result")).isEqualTo(named.get("result"));
    assertThat(oneOff.at("/heap/cardSize").asInt()).isEqualTo(512);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcbench", "cache", "queue", "shuffle", "synthetic"})
  void theEchoOfAWorkloadIsAValidRequest(String type) {
    String first = api.submit(heap + "/runs", "{'workload': {'type': '" + type + "'}}");
    JsonNode workload = api.get(first).expect(200).get("workload");
    String second = api.submit(heap + "/runs", Json.object().set("workload", workload));

    assertThat(workload.size()).isGreaterThan(1);
    assertThat(api.get(second).expect(200).get("workload")).isEqualTo(workload);
  }

  @Test
  void aHeapRunsItsJobsInOrderAndTheyCanBeCancelled() {
    Api.Reply first = api.post(heap + "/runs?wait=0.05", Api.ENDLESS);
    String running = first.header("Location");
    String skipped = api.submit(heap + "/runs", Api.ENDLESS);
    String last = api.submit(heap + "/runs", Api.SHORT);
    first.expect(202);
    Api.eventually(() -> api.get(running).json().get("progress").asDouble() > 0);
    assertThat(api.status(last)).isEqualTo("queued");
    assertThat(api.delete(running).problem(409)).contains("cancel");

    assertThat(api.cancel(skipped).expect(200).get("status").asString()).isEqualTo("cancelled");
    api.cancel(running).expect(200);

    assertThat(api.ended(running, "cancelled").at("/result/allocatedObjects").asLong())
        .isPositive();
    api.ended(last, "succeeded");
    api.cancel(running).expect(200);
    assertThat(api.cancel(last).problem(409)).contains("succeeded");
    String ofHeap = "/v1/runs?limit=1&heap=" + heap.substring(heap.lastIndexOf('/') + 1);
    assertThat(api.items(ofHeap))
        .map(run -> "/v1/runs/" + run.get("id").asString())
        .containsExactly(last, skipped, running);
    assertThat(api.items(ofHeap + "&status=cancelled")).hasSize(2);
    api.delete(last).expect(204);
    api.get(last).problem(404);
    api.get(last + "/collections").problem(404);
  }

  @Test
  void aTimeLimitKeepsTheResultSoFar() {
    JsonNode run =
        api.ended(
            api.submit(heap + "/runs", Api.json(Api.ENDLESS).put("timeLimitSeconds", 1)), "failed");

    assertThat(run.at("/error/kind").asString()).isEqualTo("time_limit");
    assertThat(run.at("/result/allocatedObjects").asLong()).isPositive();
  }

  @Test
  void runningOutOfMemoryFailsOnlyThatRun() {
    JsonNode run =
        api.ended(api.submit(heap + "/runs", "{'workload': {'type': 'gcbench'}}"), "failed");

    assertThat(run.at("/error/kind").asString()).isEqualTo("out_of_memory");
    api.succeed(heap + "/runs", Api.SHORT);
  }

  @Test
  void aScriptsOpsAreReadInAnyLetterCase() {
    JsonNode run =
        api.unchecked()
            .succeed(
                heap + "/runs",
                """
                {'workload': {'type': 'Script', 'ops': [{'op': 'ALLOC', 'id': 'a', 'bytes': '1k'},
                  {'kind': 'Full', 'op': 'collect'}, {'op': 'inspect'}]}}\
                """);

    assertThat(run.at("/result/inspections/0/a/bytes").asInt()).isEqualTo(1024);
    assertThat(run.at("/result/inspections/0/a/state").asString()).isEqualTo("NewBlack");
  }

  @Test
  void manyWaitsHoldNoThreads() throws IOException {
    String run = api.submit(heap + "/runs", Api.ENDLESS);
    List<Socket> waiting = new ArrayList<>();
    // More than Tomcat has threads, or the pool has connections.
    for (int i = 0; i < 250; i++) {
      waiting.add(new Socket(InetAddress.getLoopbackAddress(), LocalService.shared().port()));
      waiting
          .getLast()
          .getOutputStream()
          .write(
              ("GET " + run + "?wait=60 HTTP/1.0\r\nHost: localhost\r\n\r\n")
                  .getBytes(StandardCharsets.US_ASCII));
    }

    api.cancel(run).expect(200);

    for (Socket socket : waiting) {
      try (socket) {
        assertThat(socket.getInputStream())
            .asString(StandardCharsets.UTF_8)
            .contains("\"status\":\"cancelled\"");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                                                | workload              | missing
          {'workload': 'gcbench'}                                           | workload              | an object
          {'workload': {}}                                                  | workload.type         | gcbench
          {'workload': {'type': 'gcbenc'}}                                  | workload.type         | gcbench
          {'workload': {'type': 'cache', 'slot': 1}}                        | workload.slot         | slots
          {'workload': {'type': 'cache', 'slots': -1}}                      | workload.slots        | -1
          {'workload': {'type': 'cache'}, 'mutators': 0}                    | mutators              | 0
          {'workload': {'type': 'cache'}, 'mode': 'fast'}                   | mode                  | threads
          {'workload': {'type': 'cache'}, 'timeLimitSeconds': 1e9}          | timeLimitSeconds      | 86400
          {'workload': {'type': 'cache'}, 'heap': {}}                       | heap                  | not a field
          {'workload': {'type': 'trace', 'input': 'absent'}}                | workload.input        | absent
          {'workload': {'type': 'script', 'ops': [null]}}                   | workload.ops[0]       | null
          {'workload': {'type': 'script', 'ops': [{'op': 'free'}]}}         | workload.ops[0].op    | alloc
          {'workload': {'type': 'script', 'ops': [{'op': 'inspect', 'x': 1}]}} | workload.ops[0].x  | not a field
          """)
  void aBadFieldIsNamedAndNothingIsQueued(String request, String field, String remark) {
    Api.Reply reply = api.post(heap + "/runs", request);

    assertThat(reply.problem(400)).startsWith(field + " ").contains(remark);
    assertThat(reply.json().get("field").asString()).isEqualTo(field);
    assertThat(api.items("/v1/runs?heap=" + heap.substring(heap.lastIndexOf('/') + 1))).isEmpty();
  }
}
