package dev.heaplab.service.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class ConventionsTest {
  private final Api api = LocalService.shared().api();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'size': }                   | line 1, column 10
          {'size': 1                   | not valid JSON
          {'size': 1, 'size': 2}       | size
          {} {}                        | not valid JSON
          [1]                          | must be a JSON object
          null                         | must be a JSON object
          """)
  void malformedJsonIsExplained(String body, String remark) {
    assertThat(api.post("/v1/heaps", body).problem(400))
        .contains(remark)
        .doesNotContain("jackson", "`");
  }

  @Test
  void deepNestingIsRefused() {
    assertThat(api.post("/v1/heaps", "{'size': " + "[".repeat(100_000)).problem(400))
        .contains("json-depth");
  }

  @Test
  void anotherMediaTypeIsToldTheHeaderToSend() {
    byte[] body = "{}".getBytes(StandardCharsets.UTF_8);

    assertThat(
            api.send("POST", "/v1/runs?wait=1", "application/x-www-form-urlencoded", body)
                .problem(415))
        .contains("Content-Type: application/json");
    assertThat(api.send("POST", "/v1/heaps", null, body).problem(415))
        .contains("Content-Type: application/json");
  }

  @ParameterizedTest
  @CsvSource({
    "/v1/runs?limit=0, limit",
    "/v1/runs?limit=99999999999, limit",
    "/v1/runs?after=somewhere, after",
    "/v1/runs?status=done, succeeded",
    "/v1/runs?heap=%00, heap",
    "/v1/runs/1?wait=-1, wait",
    "/v1/runs/1?wait=NaN, wait"
  })
  void aBadParameterIsNamed(String path, String word) {
    assertThat(api.get(path).problem(400)).contains(word);
  }

  @Test
  void everyRouteRefusesAParameterThatItDoesNotTake() {
    RequestMappingHandlerMapping routes =
        LocalService.shared()
            .bean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class);
    int tried = 0;
    for (RequestMappingInfo route : routes.getHandlerMethods().keySet()) {
      for (String pattern : route.getPatternValues()) {
        for (RequestMethod method : route.getMethodsCondition().getMethods()) {
          if (pattern.startsWith("/v1/")) {
            String path = pattern.replaceAll("\\{[^}]*}", "runs") + "?colour=red";
            assertThat(
                    api.unchecked()
                        .send(method.name(), path, "application/json", new byte[0])
                        .problem(400))
                .as("%s %s", method, path)
                .contains("\"colour\" is not a parameter");
            tried++;
          }
        }
      }
    }
    assertThat(tried).isGreaterThan(30);
    assertThat(api.unchecked().get("/v1/runs?limit=1&limit=2").problem(400))
        .contains("more than once");
  }

  @Test
  void whatIsNotARouteIsAProblemToo() {
    Api.Reply wrongMethod = api.unchecked().delete("/v1/heaps");

    assertThat(wrongMethod.problem(405)).contains("DELETE");
    assertThat(wrongMethod.header("Allow")).contains("GET", "POST");
    assertThat(api.unchecked().get("/v1/heap").problem(404)).contains("/v1/heap");
    api.unchecked().get("/v1/heaps/a%2Fb").problem(400);
    api.unchecked().get("/v1/heaps/a;b").problem(400);
    api.unchecked().get("/v1/runs?status=%ff").problem(400);
  }

  /**
   * Replaces one value at a time, so that no field of any request can turn bad input into a 500.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /v1/runs   | {'heap': {'size': '4m', 'baseline': {'oldBytes': 8, 'promotedBytes': 8}, 'orderings': {'markCas': 5}, 'jvmFlags': '-Xmn1m'}, 'seed': 1, 'mode': 'threads', 'mutators': 1, 'timeLimitSeconds': 5, 'workload': {'type': 'script', 'ops': [{'op': 'alloc', 'id': 'a', 'refs': 1}, {'op': 'store', 'object': 'a', 'slot': 0, 'value': 'a'}]}}
          /v1/sweeps | {'heap': {'size': '4m'}, 'run': {'workload': {'type': 'script', 'ops': []}}, 'vary': {'heap.cardSize': [128]}, 'repeats': 1, 'objective': {'minimize': 'result.allocatedBytes'}}
          /v1/checks | {'model': 'sc', 'litmus': {'forbidden': {'x': 2}, 'threads': [[{'op': 'store', 'location': 'x', 'value': 1, 'ordering': 2}]]}}
          """)
  void noValueInAnyPlaceBreaksTheService(String path, String valid) {
    ObjectNode request = Api.json(valid);
    api.succeed(path, request);
    mutate(
        request,
        () -> {
          Api.Reply reply = api.unchecked().post(path + "?wait=60", request);
          assertThat(reply.status()).as("%s gave %s", request, reply.text()).isIn(200, 400);
          assertThat(reply.json().at("/error/kind").asString(""))
              .as("%s", request)
              .isNotEqualTo("internal");
        });
  }

  private static void mutate(JsonNode holder, Runnable attempt) {
    JsonNode oddities = Json.read("[null, -1, 1e30, 0.5, \"\", \"\\u0000\", true, [], [null], {}]");
    List<String> names = List.copyOf(holder.propertyNames());
    for (int i = 0; i < holder.size(); i++) {
      int index = i;
      Consumer<JsonNode> place =
          holder instanceof ObjectNode object
              ? value -> object.set(names.get(index), value)
              : value -> ((ArrayNode) holder).set(index, value);
      JsonNode original = holder.isObject() ? holder.get(names.get(i)) : holder.get(i);
      for (JsonNode oddity : oddities) {
        place.accept(oddity);
        attempt.run();
      }
      place.accept(original);
      mutate(original, attempt);
    }
  }
}
