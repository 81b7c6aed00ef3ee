package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.heaplab.service.Api;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JobPagesTest extends BrowserTest {
  @Test
  void aRunShowsItsChartsFiguresAndLog() throws IOException {
    startExample("Run GCBench");
    String run = shownJob();
    JsonNode result = api.ended(run, "succeeded").get("result");

    assertThat(page.locator(".tiles"))
        .containsText(
            String.format(Locale.ROOT, "%,d objects", result.get("allocatedObjects").asLong()));
    for (String chart : List.of("Occupancy", "Pauses", "Cell states")) {
      assertThat(role(AriaRole.IMG, chart + " over time")).isVisible();
    }
    panel("Occupancy").locator(".u-over").hover();
    assertThat(panel("Occupancy")).containsText(Pattern.compile("Heap[\\d.]+ MiB"));
    assertThat(panel("BOT hops").locator("dt")).hasCount(result.at("/bot/hopHistogram").size());
    assertThat(download("Download gc.log")).isEqualTo(api.get(run + "/gc.log").text());

    link("Runs").click();
    assertThat(rows("Runs").first()).containsText("gcbench");
  }

  @Test
  void aRunShowsProgressUntilItIsCancelledAndAFailureSaysWhy() {
    String endless = api.submit(heap("{'size': '64m'}") + "/runs", Api.ENDLESS);
    open(endless);
    assertThat(role(AriaRole.PROGRESSBAR, "Progress")).isVisible();
    button("Cancel").click();
    assertThat(page.locator(".summary")).containsText("cancelled");
    button("Delete").click();
    assertThat(role(AriaRole.HEADING, "Runs")).isVisible();
    api.get(endless).problem(404);

    open(api.submit("/v1/runs", "{'heap': {'size': '2m'}, 'workload': {'type': 'gcbench'}}"));
    assertThat(page.locator(".notice.bad")).containsText("out of memory");
  }

  @Test
  void aSweepIsPlottedSortedAndDownloaded() throws IOException {
    open("/new-sweep");
    field("run.workload.steps").fill("50000");
    field("run.workload.slots").fill("5000");
    field("run.workload.storeEvery").fill("200");
    field("heap.size").fill("8m");
    field("heap.youngSize").fill("1m");
    field("goal.measure").fill("result.cards.scannedBytes");
    field("repeats").fill("2");
    field("axes.0.values").fill("512, 100");
    button("Start sweep").click();
    assertThat(errorAt("axes.0.values")).containsText("100");
    expectRefusals(400);

    field("axes.0.values").fill("512, 128, 1024");
    button("Start sweep").click();
    String sweep = shownJob();
    assertThat(page.locator(".summary")).containsText("succeeded");

    assertThat(panel("Plot").getByRole(AriaRole.IMG)).isVisible();
    assertThat(rows("Points").nth(1)).containsText(Pattern.compile("128 B.*best"));
    button("cards.scannedBytes").click();
    assertThat(rows("Points")).containsText(new String[] {"128 B", "512 B", "1 KiB"});
    button("cards.scannedBytes").press("Enter");
    assertThat(rows("Points")).containsText(new String[] {"1 KiB", "512 B", "128 B"});
    assertThat(download("Download CSV")).isEqualTo(api.get(sweep + "/points.csv").text());

    role(AriaRole.COMBOBOX, "Measure").selectOption("timing.pauseMillis");
    page.reload();
    assertThat(button("pauseMillis")).isVisible();
    link("Sweeps").click();
    assertThat(rows("Sweeps").first()).containsText("cardSize");
  }

  @Test
  void theSweepExampleListsItsPointsAtOnce() {
    startExample("Which card size is best?");
    String sweep = shownJob();

    assertThat(rows("Points")).hasCount(10);
    api.cancel(sweep);
    assertThat(page.locator(".summary .badge")).isVisible();
  }

  @Test
  void aViolationHasALaneForEachThreadAndTheFenceRepairsIt() {
    startExample("Lose an object on x86");

    assertThat(page.locator(".verdict")).containsText("unsafe under tso");
    assertThat(page.locator(".lanes thead th")).hasText(new String[] {"#", "mutator", "cleaner"});
    assertThat(page.locator(".step.culprit")).containsText("load a.slot[0] → null");
    assertThat(page.locator(".lanes g > path.missed")).hasCount(1);

    field("orderings.barrierFence").selectOption("seq_cst");
    button("Check").click();
    assertThat(page.locator(".verdict h2")).hasText("safe under tso");
    link("Checks").click();
    assertThat(rows("Checks").nth(1)).containsText("barrierFence: none");
  }

  @Test
  void anArrowLeadsToEachLoadThatSawAStore() {
    open("/new-check");
    field("scenario").selectOption("publication");
    field("orderings.referenceStore").selectOption("monotonic");
    button("Check").click();

    JsonNode steps = api.ended(shownJob(), "succeeded").at("/result/violation/steps");
    long seen = steps.valueStream().filter(step -> step.get("saw").asInt(0) > 0).count();
    assertThat(seen).isPositive();
    assertThat(page.locator(".step")).hasCount(steps.size());
    assertThat(page.locator(".lanes g > path.saw")).hasCount((int) seen);
  }

  @Test
  void aLitmusProgramListsItsFinalStates() {
    open("/new-litmus");
    field("model").selectOption("sc");
    button("Check").click();

    assertThat(page.locator(".verdict h2")).hasText("safe under sc");
    assertThat(rows("Final states")).hasCount(3);
  }
}
