package dev.heaplab.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReadmeTest {
  private static final Pattern POST =
      Pattern.compile("8080(/v1/[^ ']+)[' \\\\\\s]+--json '([^']+)'");

  @Test
  void theServicesExamplePassesThroughAllFiveStatesAndUsesTheBotOnRealThreads() throws IOException {
    Api api = LocalService.shared().api();
    List<JsonNode> answers =
        POST.matcher(Files.readString(Path.of("README.md")))
            .results()
            .map(request -> api.post(request.group(1), request.group(2)).json())
            .toList();

    JsonNode run = answers.get(1);
    assertThat(run.get("status").asString()).isEqualTo("succeeded");
    assertThat(run.get("mode").asString()).isEqualTo("threads");
    assertThat(
            run.at("/result/cells/transitions")
                .valueStream()
                .flatMap(step -> Stream.of(step.get("from"), step.get("to")))
                .map(JsonNode::asString))
        .containsOnly("NewWhite", "NewGrey", "NewBlack", "OldGrey", "OldBlack");
    assertThat(run.at("/result/bot/lookups").asLong()).isPositive();
    assertThat(api.series("heaplab_cells", "heap='first'")).hasSize(5);
    api.delete("/v1/heaps/first").expect(204);
  }
}
