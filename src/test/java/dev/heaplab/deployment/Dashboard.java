package dev.heaplab.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.api.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A dashboard's queries, with their variables filled in as Grafana fills them. */
record Dashboard(JsonNode model) {
  static final Path DIRECTORY = Path.of("helm/heaplab/dashboards");

  private static final Pattern LABEL_VALUES = Pattern.compile("label_values\\((.+), (\\w+)\\)");
  private static final Pattern VARIABLE = Pattern.compile("\\$(\\w+)");

  static List<Dashboard> all() throws IOException {
    List<Dashboard> dashboards = new ArrayList<>();
    try (Stream<Path> files = Files.list(DIRECTORY)) {
      for (Path file : files.toList()) {
        dashboards.add(new Dashboard(Json.read(Files.readString(file))));
      }
    }
    assertThat(dashboards).isNotEmpty();
    return dashboards;
  }

  /**
   * Each query's values, by its panel's title and its letter. A variable is set to its entry in
   * {@code choices}, which its menu must offer, or else to "All".
   */
  Map<String, List<Double>> show(Prometheus prometheus, Map<String, String> choices) {
    Map<String, String> variables = new HashMap<>(Map.of("__rate_interval", "5m"));
    for (JsonNode variable : model.at("/templating/list")) {
      Matcher menu = LABEL_VALUES.matcher(variable.get("query").asString());
      if (menu.matches()) {
        String name = variable.get("name").asString();
        List<String> offered =
            prometheus.labelValues(fill(menu.group(1), variables), menu.group(2));
        assertThat(offered).as("the menu of %s", name).isNotEmpty();
        if (choices.containsKey(name)) {
          assertThat(offered).contains(choices.get(name));
        }
        variables.put(name, choices.getOrDefault(name, variable.get("allValue").asString()));
      }
    }
    Map<String, List<Double>> shown = new LinkedHashMap<>();
    for (JsonNode panel : model.get("panels")) {
      for (JsonNode target : panel.get("targets")) {
        shown.put(
            panel.get("title").asString() + " " + target.get("refId").asString(),
            prometheus.query(fill(target.get("expr").asString(), variables)));
      }
    }
    return shown;
  }

  private static String fill(String query, Map<String, String> variables) {
    return VARIABLE
        .matcher(query)
        .replaceAll(use -> Objects.requireNonNull(variables.get(use.group(1)), use.group()));
  }
}
