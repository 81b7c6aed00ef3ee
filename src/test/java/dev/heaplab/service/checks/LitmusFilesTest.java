package dev.heaplab.service.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.check.HerdFile;
import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LitmusFilesTest {
  private static final String CURLS_DEFAULT = "application/x-www-form-urlencoded";
  private static final String FILE = "/v1/checks/protocols/side-structure/broken.litmus";

  private final Api api = LocalService.shared().api();

  private Api.Reply post(String query, String file) {
    return api.unchecked()
        .send("POST", "/v1/checks?wait=60" + query, CURLS_DEFAULT, file.getBytes(UTF_8));
  }

  @Test
  void aFileIsPostedAsItIs() {
    String file = api.get(FILE).text() + "// 100% &model=sc é\n";

    Api.Reply reply = post("&model=aarch64&minimize=true&timeLimitSeconds=30", file);
    JsonNode check = api.ended(reply.header("Location"), "succeeded");

    assertThat(check.at("/litmus/source").asString()).isEqualTo(file);
    assertThat(check.get("timeLimitSeconds").asInt()).isEqualTo(30);
    assertThat(check.at("/result/model").asString()).isEqualTo("aarch64");
    assertThat(check.at("/result/observed").asString()).isEqualTo("sometimes");
    assertThat(api.with("Accept", "text/plain").get(reply.header("Location")).text())
        .contains("str -> stlr", "With the weakest safe orderings");
  }

  @Test
  void aMistakeHasItsLineAndColumnAsFields() {
    JsonNode problem =
        api.send(
                "POST",
                "/v1/checks",
                "text/plain",
                "C t\n{}\nP0() {\n  goto out;\n}".getBytes(UTF_8))
            .expect(400);

    assertThat(problem.get("detail").asString()).contains("line 4, column 3", "goto");
    assertThat(problem.get("line").asInt()).isEqualTo(4);
    assertThat(problem.get("column").asInt()).isEqualTo(3);
  }

  @Test
  void whatIsNotAFileIsExplained() {
    String file = api.get(FILE).text();

    assertThat(post("", "{\"barrier\": \"card\"}").problem(415)).contains("application/json");
    assertThat(post("", file.replace("\n", "")).problem(400)).contains("--data-binary");
    assertThat(post("&modle=sc", file).problem(400)).contains("modle");
    assertThat(post("&timeLimitSeconds=0", file).problem(400)).contains("must be from 0.001");
    post("", file + " ".repeat(70_000)).problem(413);
  }

  @Test
  void aFileThatGoesWrongWhileItRunsFailsItsJob() {
    JsonNode check = post("", "C t\n{}\nP0(int* x) {\n  *(x + 1) = 1;\n}").expect(200);

    assertThat(check.at("/error/kind").asString()).isEqualTo("invalid_input");
    assertThat(check.at("/error/message").asString()).contains("line 4");
  }

  @Test
  void aCheckThatRunsOutOfTimeStillAnswers() {
    JsonNode check =
        api.succeed(
            "/v1/checks", "{'barrier': 'card', 'model': 'aarch64', 'timeLimitSeconds': 0.001}");

    assertThat(check.at("/result/verdict").asString()).isEqualTo("inconclusive");
    assertThat(check.at("/result/limits/0").asString()).contains("raise timeLimitSeconds");
  }

  @Test
  void theLibraryHasHerdsVerdicts() {
    List<JsonNode> protocols = api.items("/v1/checks/protocols?limit=4");
    List<JsonNode> versions =
        protocols.stream()
            .flatMap(each -> List.of(each.get("broken"), each.get("fixed")).stream())
            .toList();

    for (HerdFile file : HerdFile.in("gc-protocols.jsonl")) {
      JsonNode verdicts =
          versions.stream()
              .filter(version -> version.get("source").asString().equals(file.source()))
              .findFirst()
              .orElseThrow()
              .get("verdicts");
      file.reachable()
          .forEach(
              (model, reachable) ->
                  assertThat(verdicts.get(model).asString())
                      .isEqualTo(reachable ? "unsafe" : "safe"));
    }
    assertThat(api.get("/v1/checks/protocols/conditional-card-mark").json())
        .isEqualTo(protocols.getFirst());
  }

  @Test
  void aProtocolIsRunByName() {
    JsonNode check = api.succeed("/v1/checks", "{'protocol': 'side-structure/broken'}");

    assertThat(check.at("/litmus/source").asString()).isEqualTo(api.get(FILE).text());
    assertThat(check.at("/result/verdict").asString()).isEqualTo("unsafe");
    assertThat(api.post("/v1/checks", "{'protocol': 'side-structure'}").problem(400))
        .contains("side-structure/fixed");
    api.get("/v1/checks/protocols/none").problem(404);
    api.get(FILE.replace("broken", "mended")).problem(404);
  }
}
