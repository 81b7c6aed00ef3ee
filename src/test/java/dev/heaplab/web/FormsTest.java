package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.FilePayload;
import dev.heaplab.service.Api;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FormsTest extends BrowserTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)> it's #1 & co.trace";

  @Test
  void aRefusalAppearsAtItsFieldAndKeepsWhatWasTyped() {
    open("/new-heap");
    field("name").fill("typed");
    field("size").fill("lots");
    button("Create heap").click();

    assertThat(errorAt("size")).containsText("size is \"lots\"");
    assertThat(field("size")).isFocused();
    assertThat(field("name")).hasValue("typed");
    expectRefusals(400);

    field("size").fill("8m");
    field("size").press("Enter");
    assertThat(api.get(shownHeap()).json().get("size").asInt()).isEqualTo(8 << 20);
    link("Heaps").click();
    assertThat(link("typed")).isVisible();
  }

  @Test
  void theCurlCommandMakesTheSameRequestWhateverTheText() throws Exception {
    page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
    String flags = "-Xmx8m -Dnote='it is' -Dhome=$HOME";
    open("/new-heap");
    field("cardSize").selectOption("128");
    page.getByText("Tuning and JVM flags").click();
    field("jvmFlags").fill(flags);
    button("Copy").click();
    assertThat(button("Copied")).isVisible();

    // A function stands in for curl, and prints the arguments that the shell gave it.
    String script =
        "curl() { printf '%s\\n' \"$@\"; }; " + page.evaluate("navigator.clipboard.readText()");
    List<String> arguments =
        new ProcessBuilder("sh", "-c", script).start().inputReader().lines().toList();
    assertThat(arguments)
        .containsExactly(
            api.url() + "/v1/heaps",
            "-H",
            "Content-Type: application/json",
            "-d",
            "{\"cardSize\": 128, \"jvmFlags\": \"" + flags + "\"}");
  }

  @Test
  void anUploadKeepsItsNameAsTextAndCanBeRun() {
    open("/inputs");
    upload("a T1 O1 S32 N0 C1\na T1 Oops\n");
    assertThat(errorAt("file")).containsText("line 2");
    expectRefusals(400);

    upload("a T1 O1 S32 N0 C1\n+ T1 O1\n");
    Locator row = rows("Inputs").filter(new Locator.FilterOptions().setHasText(MARKUP));
    assertThat(row).isVisible();
    assertThat(page.locator("main img")).hasCount(0);

    row.getByText("Run").click();
    assertThat(field("workload.input")).hasValue(MARKUP);
    button("Start run").click();
    assertThat(api.ended(shownJob(), "succeeded").at("/result/allocatedObjects").asInt()).isOne();

    link("Inputs").click();
    row.getByText("Delete").click();
    assertThat(row).hasCount(0);
  }

  @Test
  void aScriptsMistakesAppearAtTheScript() {
    open("/new-run");
    field("workload.type").selectOption("script");
    field("workload.ops").fill("[{");
    button("Start run").click();
    assertThat(errorAt("workload.ops")).containsText("This is not JSON");

    field("workload.ops").fill("[{\"op\": \"drop\", \"id\": \"<b>\"}]");
    button("Start run").click();
    assertThat(errorAt("workload.ops")).containsText("workload.ops[0].id is \"<b>\"");
    expectRefusals(400);
  }

  /** A form shows its defaults without sending them, so they must be the service's. */
  @Test
  void theDefaultsThatAFormShowsAreTheServices() {
    open("/new-run");
    for (String type : List.of("gcbench", "cache", "queue", "shuffle", "synthetic")) {
      JsonNode echo =
          api.post("/v1/runs", "{'workload': {'type': '" + type + "'}, 'timeLimitSeconds': 0.001}")
              .json();
      open("/new-run?like=" + echo.get("id").asString());
      assertThat(field("workload.type")).hasValue(type);

      // A value that equals its default is not filled in. The young size follows from other fields.
      String body = page.locator(".curl pre").textContent().replaceAll("(?s).*-d '|'$", "");
      assertThat((Object) Api.json(body))
          .isEqualTo(
              Api.json(
                  """
                  {'workload': {'type': '%s'}, 'timeLimitSeconds': 0.001,
                   'heap': {'youngSize': '32m'}}
                  """
                      .formatted(type)));
    }
  }

  private void upload(String text) {
    field("file")
        .setInputFiles(
            new FilePayload(MARKUP, "text/plain", text.getBytes(StandardCharsets.UTF_8)));
    button("Upload").click();
  }
}
