package dev.heaplab.service.heaps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class HeapsTest {
  private final Api api = LocalService.shared().api();

  @Test
  void anEmptyRequestGivesTheDefaults() {
    Api.Reply created = api.post("/v1/heaps", "{}");
    JsonNode heap = created.expect(201);

    assertThat(heap.get("size").asLong()).isEqualTo(96 << 20);
    assertThat(heap.get("youngSize").asLong()).isEqualTo(32 << 20);
    assertThat(heap.get("collector").asString()).isEqualTo("generational");
    assertThat(heap.at("/orderings/markCasFailure").asString()).isEqualTo("acquire");
    assertThat(api.get(created.header("Location")).expect(200)).isEqualTo(heap);
    api.delete(created.header("Location")).expect(204);
    assertThat(api.get(created.header("Location")).problem(404))
        .contains(heap.get("name").asString());
  }

  @Test
  void sizesAndEnumsAreReadAsPeopleWriteThem() {
    String path =
        api.unchecked()
            .heap(
                "{'size': '16M', 'youngSize': 2e6, 'cardSize': '1k', 'collector': 'CONCURRENT',"
                    + " 'barrier': 'Conditional-Card'}");
    JsonNode heap = api.get(path).expect(200);

    assertThat(heap.get("size").asLong()).isEqualTo(16 << 20);
    assertThat(heap.get("cardSize").asInt()).isEqualTo(1024);
    assertThat(heap.get("barrier").asString()).isEqualTo("conditional_card");
    api.delete(path).expect(204);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'cardsize': 512}                       | cardsize               | did you mean cardSize
          {'cardSize': 500}                       | cardSize               | 500
          {'cardSize': 512.5}                     | cardSize               | 512.5
          {'size': 'lots'}                        | size                   | 64m
          {'size': '99999999999t'}                | size                   | 99999999999t
          {'size': 1e999}                         | size                   | byte count
          {'size': [1]}                           | size                   | [1]
          {'collector': 'g7'}                     | collector              | generational, concurrent
          {'collector': 1}                        | collector              | generational, concurrent
          {'compactHeaders': 1}                   | compactHeaders         | true or false
          {'survivorRatio': 99999999999}          | survivorRatio          | 99999999999
          {'name': 'Not a label'}                 | name                   | DNS label
          {'name': 7}                             | name                   | a string
          {'idleTtlSeconds': 0}                   | idleTtlSeconds         | from 1
          {'baseline': {'old': 1}}                | baseline.old           | oldBytes
          {'baseline': 3}                         | baseline               | an object
          {'orderings': []}                       | orderings              | an object
          {'orderings': {'cardLoad': 'release'}}  | orderings.cardLoad     | release
          """)
  void aBadFieldIsNamed(String request, String field, String remark) {
    Api.Reply reply = api.post("/v1/heaps", request);

    assertThat(reply.problem(400)).startsWith(field + " ").contains(remark);
    assertThat(reply.json().get("field").asString()).isEqualTo(field);
  }

  @Test
  void aNameIsTakenUntilItsHeapIsDeleted() {
    String path = api.heap("{'name': 'taken', 'size': '8m'}");
    assertThat(api.post("/v1/heaps", "{'name': 'taken'}").problem(409)).contains("taken");
    api.succeed(path + "/runs", Api.SHORT);
    api.delete(path).expect(204);

    api.heap("{'name': 'taken', 'size': '8m'}");
    assertThat(api.get(path + "/stats").expect(200).at("/objects/count").asLong()).isZero();
    api.delete(path).expect(204);
  }

  @Test
  void aListComesInPages() {
    List<String> names = List.of("paged-a", "paged-b", "paged-c");
    names.forEach(name -> api.heap("{'name': '" + name + "', 'size': '4m'}"));

    assertThat(api.get("/v1/heaps?limit=2").expect(200).get("items")).hasSize(2);
    assertThat(api.items("/v1/heaps?limit=2"))
        .map(heap -> heap.get("name").asString())
        .containsSequence(names)
        .doesNotHaveDuplicates();
    names.forEach(name -> api.delete("/v1/heaps/" + name).expect(204));
  }

  @Test
  void everyViewCanBeReadDuringARun() {
    String heap = api.heap("{'size': '8m'}");
    api.succeed(heap + "/runs", Api.SHORT);
    api.succeed(heap + "/collections", "{'kind': 'full'}");
    assertThat(api.get(heap + "/bot?from=0&count=5").expect(200).get("entries")).hasSize(5);
    assertThat(api.get(heap + "/bot/lookup?offset=0").expect(200).get("start").asLong()).isZero();
    assertThat(api.get(heap + "/bot/lookup").problem(400)).contains("offset");
    assertThat(api.get(heap + "/bot?count=many").problem(400)).contains("count", "many");
    assertThat(api.get(heap + "/bot?count=1000001").problem(400)).contains("count", "1000000");
    assertThat(api.items(heap + "/objects?limit=999"))
        .hasSize(api.get(heap + "/stats").json().at("/objects/count").asInt());
    assertThat(api.items(heap + "/cards?limit=99"))
        .hasSize(api.get(heap + "/bot").json().get("usedCards").asInt());

    String run = api.submit(heap + "/runs", Api.ENDLESS);
    Api.eventually(() -> api.get(heap + "/stats").expect(200).get("reachable").isNull());
    for (String view : List.of("/bot", "/cards", "/objects", "/map")) {
      api.get(heap + view).expect(200);
    }
    assertThat(api.status(run)).isEqualTo("running");
    api.delete(heap).expect(204);
  }

  @Test
  void deletionCancelsRunsAndFreesMemory() {
    double before = api.metric("heaplab_offheap_bytes");
    String heap = api.heap("{'size': '8m'}");
    String running = api.submit(heap + "/runs", Api.ENDLESS);
    String queued = api.submit(heap + "/runs", Api.ENDLESS);
    api.awaitStatus(running, "running");
    assertThat(api.metric("heaplab_offheap_bytes")).isGreaterThan(before + (8 << 20));

    api.delete(heap).expect(204);

    assertThat(List.of(running, queued)).map(api::status).containsOnly("cancelled");
    assertThat(api.metric("heaplab_offheap_bytes")).isEqualTo(before);
  }

  @Test
  void anIdleHeapExpiresButABusyOneStays() {
    String busy = api.heap("{'name': 'busy', 'size': '8m', 'idleTtlSeconds': 2}");
    String run = api.submit(busy + "/runs", Api.ENDLESS);
    api.heap("{'name': 'idle', 'size': '8m', 'idleTtlSeconds': 2}");

    Api.eventually(
        () ->
            api.items("/v1/heaps").stream()
                .noneMatch(heap -> heap.get("name").asString().equals("idle")));

    assertThat(api.status(run)).isIn("queued", "running");
    api.delete(busy).expect(204);
  }
}
