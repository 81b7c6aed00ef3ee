package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.heaplab.service.Api;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RunPagesTest extends BrowserTest {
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
  void aRunOnRegionsShowsThemAndItsKindsOfPause() {
    String run =
        api.submit(
            "/v1/runs",
            """
            {'heap': {'collector': 'g1', 'size': '32m'},
             'workload': {'type': 'buffers', 'slots': 8, 'steps': 40, 'smallPerStep': 100}}
            """);
    JsonNode result = api.ended(run, "succeeded").get("result");
    open(run);

    assertThat(role(AriaRole.IMG, "Regions over time")).isVisible();
    assertThat(panel("Pauses by kind"))
        .containsText("concurrent start" + result.at("/g1/concurrentStarts").asInt());
    assertThat(panel("The collector’s own counts")).containsText("humongous objects leave unused");
  }

  @Test
  void aDumpHasChurnOnlyIfAskedAndThenItsLoadingIsLeftOut() {
    made.add("/v1/inputs/one-array.hprof");
    api.put(made.getLast(), dumpOfOneArray()).expect(201);
    open("/new-run?input=one-array.hprof");
    field("heap.size").fill("3m");
    assertThat(field("workload.churn.allocateBytes")).hasCount(0);
    button("Start run").click();
    assertThat(api.ended(shownJob(), "succeeded").at("/result/allocatedObjects").asInt()).isOne();

    link("Edit and run again").click();
    field("workload.churn").check();
    field("workload.churn.allocateBytes").fill("4m");
    button("Start run").click();
    String run = shownJob();
    int young = api.ended(run, "succeeded").at("/result/youngCollections").asInt();
    assertThat(api.items(run + "/collections")).hasSize(young + 1);
    assertThat(page.locator("main")).containsText("It took 1 collection, which only gc.log has");
    assertThat(rows("Collections")).hasCount(young);
    assertThat(rows("Pauses by kind")).containsText(new String[] {"young" + young});
    assertThat(rows("Pauses by kind")).hasCount(1);
  }

  /** An HPROF file with a root, and the array of 100 bytes that it holds. */
  private static byte[] dumpOfOneArray() {
    ByteBuffer file = ByteBuffer.allocate(159);
    file.put("JAVA PROFILE 1.0.1\0".getBytes(StandardCharsets.US_ASCII)).putInt(4).putLong(0);
    file.put((byte) 0x0C).putInt(0).putInt(119);
    file.put((byte) 0xFF).putInt(8);
    return file.put((byte) 0x23).putInt(8).putInt(0).putInt(100).put((byte) 8).array();
  }
}
