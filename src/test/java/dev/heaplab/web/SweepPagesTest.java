package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.heaplab.service.Api;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class SweepPagesTest extends BrowserTest {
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
    assertThat(rows("Points").first()).containsText(Pattern.compile("^1128 B.*best"));
    assertThat(page.locator("main")).containsText("Objective: the least result.cards.scannedBytes");
    assertThat(panel("Points")).containsText("★ is the best by the objective");
    button("Median cards.scannedBytes").click();
    assertThat(rows("Points")).containsText(new String[] {"128 B", "512 B", "1 KiB"});
    button("Median cards.scannedBytes").press("Enter");
    assertThat(rows("Points")).containsText(new String[] {"1 KiB", "512 B", "128 B"});
    assertThat(download("Download every measure, of one repeat each"))
        .isEqualTo(api.get(sweep + "/points.csv").text());

    role(AriaRole.COMBOBOX, "Measure").selectOption("timing.pauseMillis");
    page.reload();
    assertThat(button("Median pauseMillis")).isVisible();
    // Of two repeats the median is their mean, and so the time of neither.
    JsonNode times = api.items(sweep + "/points").getFirst().get("repeats");
    double median =
        (times.at("/0/timing/pauseMillis").asDouble()
                + times.at("/1/timing/pauseMillis").asDouble())
            / 2;
    List<String> table = download("Download this table").lines().toList();
    assertThat(table.getFirst())
        .startsWith("Rank,cardSize,Status,Median pauseMillis,Least,Greatest");
    assertThat(Double.parseDouble(table.get(2).split(",")[3])).isEqualTo(median);
    requireFitsAPhone();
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
  void aSweepWhosePointsAllFailedIsNoSuccess() {
    open(
        api.submit(
            "/v1/sweeps",
            "{'run': {'workload': {'type': 'gcbench'}}, 'vary': {'heap.size': ['1m', '2m']}}"));

    assertThat(page.locator(".summary .badge.bad")).containsText("every point failed");
    assertThat(page.locator(".notice.bad")).containsText("2 points failed (out of memory)");
    link("Sweeps").click();
    assertThat(rows("Sweeps").first()).containsText("every point failed");
  }

  @Test
  void aCancelledSweepShowsTheRepeatsThatFinished() {
    // Both workers get stuck on the endless points, so the first has only one of its repeats.
    String sweep =
        api.submit(
            "/v1/sweeps",
            """
            {'heap': {'size': '8m'}, 'run': {'workload': {'type': 'queue', 'capacity': 100}},
             'vary': {'run.workload.steps': [1000, 1000000000000, 1000000000001]}, 'repeats': 2}
            """);
    Api.eventually(
        () ->
            api.items(sweep + "/points")
                .getLast()
                .at("/repeats/0/status")
                .asString()
                .equals("running"));
    api.cancel(sweep);
    open(sweep + "?y=result.allocatedObjects");

    long objects = api.items(sweep + "/points").getFirst().at("/result/allocatedObjects").asLong();
    assertThat(rows("Points").first())
        .containsText(String.format(Locale.ROOT, "1 of 2 repeats%,d", objects));
    assertThat(rows("Points").last()).containsText("cancelled–––––");
    assertThat(panel("Plot").getByRole(AriaRole.IMG)).isVisible();
  }

  @Test
  void theWinnerOfManyPointsIsInTheTableAndInThePlot() throws IOException {
    String sizes =
        IntStream.rangeClosed(1, 12)
            .mapToObj(i -> "'" + i * 256 + "k'")
            .collect(Collectors.joining(", "));
    String sweep =
        api.submit(
            "/v1/sweeps",
            """
            {'heap': {'size': '8m'}, 'run': {'workload': {'type': 'queue', 'capacity': 10, 'steps': 60000, 'unlink': true}},
             'vary': {'heap.maxTenuringThreshold': [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], 'heap.youngSize': [%s]},
             'objective': {'maximize': 'heap.youngSize'}}
            """
                .formatted(sizes));
    api.ended(sweep, "succeeded");
    open(sweep);
    assertThat(rows("Points").first()).containsText(Pattern.compile("^113072k"));
    assertThat(panel("Plot").locator(".u-legend")).containsText("youngSize 3072k");
    assertThat(page.locator("main")).containsText("youngSize 3072k, at 3 MiB.");
    button("youngSize").click();
    assertThat(download("Download this table").lines().toList().get(1)).contains(",256k,");
  }
}
