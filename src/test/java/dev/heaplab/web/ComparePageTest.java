package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ComparePageTest extends BrowserTest {
  @Test
  void aChangeIsFromTheOlderRunAndWarningsComeAlong() {
    String small = shortRun("'heap': {'size': '8m', 'youngSize': '1m'}, 'label': '<b>small</b>'");
    String large = shortRun("'heap': {'size': '8m', 'youngSize': '2m', 'regionSize': '1m'}");
    open(large);
    role(AriaRole.TEXTBOX, "Label").fill("large");
    link("Compare with…").click();

    assertThat(rows("Runs").first()).containsText(Pattern.compile("large.*youngSize 2 MiB"));
    assertThat(rows("Runs").nth(1)).containsText(Pattern.compile("<b>small</b>.*youngSize 1 MiB"));
    requireFitsAPhone();
    assertThat(rows("Runs").first().locator(".badge")).isInViewport();
    role(AriaRole.CHECKBOX, "Compare <b>small</b>").check();
    button("Compare").click();

    assertThat(rows("Settings that differ")).hasText(new String[] {"youngSize1 MiB2 MiB"});
    int before = api.get(small).json().at("/result/youngCollections").asInt();
    int after = api.get(large).json().at("/result/youngCollections").asInt();
    assertThat(panel("Figures")).containsText("succeeded%d%d−".formatted(before, after));
    assertThat(panel("Figures")).not().containsText("host");
    assertThat(page.locator("main")).containsText("B: regionSize has no effect");
    assertThat(panel("Occupancy").locator(".u-legend")).containsText("Allocated");
    assertThat(panel("Occupancy").locator(".u-legend")).containsText("A: <b>small</b>B: large");
    requireFitsAPhone();
    link("Put first").click();
    assertThat(rows("Settings that differ")).hasText(new String[] {"youngSize2 MiB1 MiB"});
  }

  @Test
  void chartsEndWhereTheRecordsOfOneRunDo() {
    String request =
        "{'heap': {'size': '2m', 'youngSize': '%s'}, 'workload': {'type': 'queue', 'capacity': 1,"
            + " 'payloadBytes': 60000, 'steps': 10100}}";
    String many = id(api.succeed("/v1/runs", request.formatted("192k")));
    String few = id(api.succeed("/v1/runs", request.formatted("1m")));
    open("/compare?run=" + many + "&run=" + few);

    assertThat(page.locator("main"))
        .containsText(
            Pattern.compile(
                "Only the first 10,000 collections of A.* charts of all runs end at 57"));
  }

  @Test
  void aNewInputUnderAnOldNameIsAnotherInput() {
    made.add("/v1/inputs/reused.trace");
    String request = "{'workload': {'type': 'trace', 'input': 'reused.trace'}}";
    api.put(made.getLast(), InputsPageTest.TRACE).expect(201);
    String first = id(api.succeed("/v1/runs", request));
    api.delete(made.getLast()).expect(204);
    api.put(made.getLast(), "a T0 O1 S64 N0\n".getBytes(StandardCharsets.UTF_8)).expect(201);
    open("/compare?run=" + first + "&run=" + id(api.succeed("/v1/runs", request)));

    assertThat(rows("Settings that differ")).containsText(new String[] {"input’s SHA-256"});
  }

  @Test
  void aDeletedRunIsUnticked() {
    String run = shortRun("'label': 'doomed'");
    open("/runs");
    role(AriaRole.CHECKBOX, "Compare doomed").check();
    assertThat(page.locator(".page-head")).containsText("1 ticked");
    api.delete(run).expect(204);

    assertThat(page.locator(".page-head")).not().containsText("ticked");
    expectRefusals(404);
  }

  private static String id(JsonNode job) {
    return job.get("id").asString();
  }
}
