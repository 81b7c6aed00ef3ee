package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.heaplab.service.Api;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class FormsTest extends BrowserTest {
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
            "{\"jvmFlags\": \"" + flags + "\", \"cardSize\": 128}");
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

  @Test
  void editingARunKeepsOnlyWhatWasGiven() {
    open(shortRun("'heap': {'size': '12m'}"));
    link("Edit and run again").click();
    assertThat(field("heap.size")).hasValue("12m");
    assertThat(field("heap.youngSize")).isEmpty();

    field("heap.size").fill("24m");
    button("Start run").click();
    assertThat(api.ended(shownJob(), "succeeded").at("/heap/youngSize").asInt()).isEqualTo(8 << 20);
  }

  /**
   * Defaults that were spelt out, other spellings, and fields for which the form has no control.
   */
  @Test
  void anyRequestComesBackFromItsFormAsItWent() {
    String given =
        """
        {'workload': {'type': 'Queue', 'steps': 10, 'unlink': false}, 'seed': 1, 'mode': 'deterministic',
         'heap': {'collector': 'concurrent', 'size': '1m', 'cardSize': '1k', 'survivorRatio': 3,
                  'compactHeaders': false, 'orderings': {'markerFence': 7},
                  'jvmFlags': '-XX:+UseCompactObjectHeaders'}}
        """;
    open("/new-run?like=" + api.unchecked().succeed("/v1/runs", given).get("id").asString());
    assertThat(field("rest")).isVisible();
    assertThat((Object) formRequest()).isEqualTo(Api.json(given.replace("Queue", "queue")));

    String sweep =
        """
        {'run': {'workload': {'type': 'queue', 'steps': 10}}, 'heap': {'size': '1m'}, 'repeats': 1,
         'vary': {'heap.jvmFlags': ['-Xmn256k -Da=1,2', '-Db=1'], 'heap.compactHeaders': [true]},
         'objective': {'maximize': 'result.promotedBytes'}}
        """;
    open("/new-sweep?like=" + api.succeed("/v1/sweeps", sweep).get("id").asString());
    assertThat(field("goal.direction")).hasValue("maximize");
    assertThat((Object) formRequest()).isEqualTo(Api.json(sweep));
  }

  @Test
  void aChosenDefaultWinsOverFlagsAndNothingElseDoes() {
    open("/new-heap");
    field("jvmFlags").fill("-Xmx8m -XX:GCCardSizeInBytes=128 -XX:+UseCompactObjectHeaders");
    assertThat(field("size")).hasAttribute("placeholder", "as the flags give");
    field("cardSize").selectOption("512");
    field("compactHeaders").selectOption("false");
    button("Create heap").click();

    JsonNode heap = api.get(shownHeap()).json();
    assertThat(heap.get("cardSize").asInt()).isEqualTo(512);
    assertThat(heap.get("compactHeaders").asBoolean()).isFalse();
    assertThat(role(AriaRole.LIST, "Flags that were used")).hasText("-Xmx8m");
    assertThat(role(AriaRole.LIST, "Flags that were not used")).containsText("GCCardSizeInBytes");

    open("/new-sweep");
    field("heap.jvmFlags").fill("-Xmn2m");
    assertThat((Object) formRequest().get("heap")).isEqualTo(Api.json("{'jvmFlags': '-Xmn2m'}"));
  }

  @Test
  void flagsAreReadOnTheMachineGivenAndBlamedForTheirOwnMistakes() {
    open("/new-heap");
    field("jvmFlags").fill("-Xmx64g");
    button("Create heap").click();
    assertThat(errorAt("jvmFlags")).containsText("31g is the most");
    expectRefusals(400);

    field("jvmFlags").fill("-XX:MaxRAMPercentage=75");
    field("machine.memory").fill("512m");
    field("jdk").selectOption("21");
    button("Create heap").click();
    JsonNode heap = api.get(shownHeap()).json();
    assertThat(heap.get("size").asLong()).isEqualTo(384 << 20);
    assertThat(heap.get("jdk").asInt()).isEqualTo(21);
  }

  @Test
  void aDeletedHeapIsNotSwappedForAnother() {
    heap("{'name': 'another', 'size': '1m'}");
    String heap = heap("{'name': 'short-lived', 'size': '8m'}");
    String id = api.succeed(heap + "/runs", Api.SHORT).get("id").asString();
    api.delete(heap);
    open("/new-run?like=" + id);

    assertThat(field("on")).hasValue("short-lived");
    assertThat(field("on")).hasAccessibleDescription(Pattern.compile("has been deleted"));
    button("Start run").click();
    assertThat(errorAt("on")).containsText("There is no heap");
    expectRefusals(404);

    heap("{'name': 'short-lived', 'size': '4m'}");
    page.reload();
    assertThat(field("on")).hasAccessibleDescription(Pattern.compile("made again since"));
  }

  @Test
  void backAndReloadKeepAFormAndALinkBeginsAfresh() {
    open("/new-run");
    field("workload.type").selectOption("queue");
    field("workload.steps").fill("10");
    field("heap.size").fill("2m");
    JsonNode typed = formRequest();
    button("Start run").click();
    assertThat(link("Edit and run again")).isVisible();

    page.goBack();
    assertThat(field("workload.steps")).hasValue("10");
    page.reload();
    assertThat(field("heap.size")).hasValue("2m");
    assertThat((Object) formRequest()).isEqualTo(typed);

    link("Runs").click();
    link("New run").click();
    assertThat(field("workload.type")).hasValue("gcbench");
  }

  @Test
  void aCommaWithinANumberNeverMakesTwoValues() {
    open("/new-sweep");
    Map.of(
            "1,000, 20,000",
            "[1000,20000]",
            "500,1000",
            "[500,1000]",
            "1,024k, 2m",
            "[\"1024k\",\"2m\"]")
        .forEach(
            (typed, meant) -> {
              field("axes.0.values").fill(typed);
              assertThat(formRequest().at("/vary/heap.cardSize").toString()).isEqualTo(meant);
            });
    for (String unclear : List.of("1,500", "10, 2,500", "1,000,2,000")) {
      field("axes.0.values").fill(unclear);
      button("Start sweep").click();
      assertThat(errorAt("axes.0.values")).containsText("may be one number or several");
    }
  }
}
