package dev.heaplab.service.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/** {@link Api} holds each request of every test against the reference; this covers the rest. */
class OpenApiTest {
  private final Api api = LocalService.shared().api();
  private final JsonNode reference = Json.tree(new Yaml().load(api.get("/openapi.yaml").text()));

  @Test
  void theReferenceHasExactlyTheRoutesThatAreServed() {
    List<String> served =
        LocalService.shared()
            .bean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
            .getHandlerMethods()
            .keySet()
            .stream()
            .flatMap(
                route ->
                    route.getMethodsCondition().getMethods().stream()
                        .flatMap(
                            method ->
                                route.getPatternValues().stream().map(path -> method + " " + path)))
            .distinct()
            .toList();

    assertThat(
            reference
                .get("paths")
                .propertyStream()
                .flatMap(
                    path ->
                        path.getValue().propertyNames().stream()
                            .filter(key -> !key.equals("parameters"))
                            .map(method -> method.toUpperCase(Locale.ROOT) + " " + path.getKey())))
        .containsExactlyInAnyOrderElementsOf(served);
  }

  @Test
  void theClientNoticesAnExchangeThatTheReferenceDoesNotDescribe() {
    assertThatThrownBy(() -> api.get("/v1/runs?status=RUNNING"))
        .hasMessageContaining("against openapi.yaml");
  }

  @Test
  void swaggerUiIsServedWithEverythingItLoads() {
    Api.Reply page = api.get("/api");
    List<String> parts =
        Pattern.compile("(?:src|href)=\"(/[^\"]+)")
            .matcher(page.text())
            .results()
            .map(found -> found.group(1))
            .toList();

    assertThat(parts)
        .hasSize(3)
        .allSatisfy(part -> assertThat(api.get(part).status()).isEqualTo(200));
  }
}
