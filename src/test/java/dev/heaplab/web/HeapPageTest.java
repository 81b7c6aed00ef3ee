package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class HeapPageTest extends BrowserTest {
  @Test
  void aLookupIsDrawnHopByHopAndFollowsTheKeyboard() {
    startExample("Find an object from its middle");
    String heap = shownHeap();

    assertThat(api.get(heap).json().get("idleTtlSeconds").asInt()).isPositive();
    JsonNode lookup = api.get(heap + "/bot/lookup?offset=" + 1144 * 512).expect(200);
    assertThat(lookup.get("hops").size()).isGreaterThan(5);
    assertThat(page.locator(".bot g.hop")).hasCount(lookup.get("hops").size());
    assertThat(panel("Block offset table"))
        .containsText("instance of 600 KiB at 0x" + Long.toHexString(lookup.get("start").asLong()));

    Locator map = role(AriaRole.APPLICATION, "Heap map");
    map.press("ArrowUp");
    map.press("Enter");
    assertThat(panel("Block offset table")).containsText("is on card 1,080");
    map.press("+");
    assertThat(panel("Map")).containsText("a square is 128 B");

    page.reload();
    assertThat(panel("Map")).containsText("a square is 128 B");
    assertThat(panel("Block offset table")).containsText("is on card 1,080");
  }

  @Test
  void theMapShowsStatesAndDirtyCardsUntilACollectionCleansThem() {
    String heap = heap("{'size': '4m'}");
    api.succeed(
        heap + "/runs",
        """
        {'workload': {'type': 'script', 'ops': [
          {'op': 'alloc', 'id': 'old', 'refs': 1, 'bytes': 2048}, {'op': 'collect'},
          {'op': 'store', 'object': 'old', 'slot': 0, 'value': 'old'}]}}
        """);
    open(heap);

    button("Cards").click();
    assertThat(panel("Map")).containsText("a square is one card");
    page.locator(".map").click(new Locator.ClickOptions().setPosition(80, 32));
    assertThat(page.locator(".readout"))
        .hasText("0x0 · old · card 0 · NewBlack 100% · 1 dirty card");
    assertThat(pixel(79, 37)).as("NewBlack").isEqualTo("47,74,124,255");
    assertThat(pixel(86, 29)).as("the dirty flag").isEqualTo("255,90,79,255");
    assertThat(rows("Cards").first()).containsText("dirty");
    assertThat(rows("Objects")).containsText(new String[] {"2 KiB"});

    button("Collect young").click();
    assertThat(rows("Cards").first()).containsText("clean");
    button("Objects").click();
    assertThat(panel("Map")).containsText("a square is one word");

    button("Delete").click();
    assertThat(role(AriaRole.HEADING, "Heaps")).isVisible();
    api.get(heap).problem(404);
    // A poll that was under way may have met the deletion.
    complaints.removeIf(text -> text.contains("status of 404"));
  }

  @Test
  void theMapIsLiveUntilTheRunIsCancelled() {
    open(heap("{'size': '16m'}"));

    button("Run a workload").click();
    field("workload.type").selectOption("queue");
    field("workload.steps").fill("2000000000");
    button("Start run").click();
    Locator eden = page.locator(".map text:has-text('eden')");
    assertThat(eden).not().containsText("eden0 B");
    assertThat(eden).not().hasText(eden.textContent());

    button("Cancel").click();
    assertThat(rows("Recent runs")).containsText("cancelled");
  }

  @Test
  void aLargeHeapIsDrawnFromFewBinsAndCountedOnlyOnRequest() {
    String heap = heap("{'size': '384m', 'collector': 'concurrent'}");
    api.succeed(
        heap + "/runs",
        "{'workload': {'type': 'script', 'ops': [{'op': 'alloc', 'id': 'a', 'bytes': '300m'}]}}");
    List<String> requests = new ArrayList<>();
    page.onRequest(request -> requests.add(request.url()));
    open(heap);
    assertThat(panel("Map")).containsText("0x0 to 0x18000000 · a square is 256 KiB, sampled");

    role(AriaRole.TEXTBOX, "Address").fill("0x17fffff8");
    button("Look up").click();
    button("Objects").click();
    assertThat(panel("Map")).containsText("0x17ffc000 to 0x18000000 · a square is one word");
    assertThat(button("Count now")).isVisible();
    assertThat(requests).noneMatch(url -> url.endsWith("/stats"));
    assertThat(requests)
        .filteredOn(url -> url.contains("/map?"))
        .isNotEmpty()
        .allMatch(url -> Integer.parseInt(url.replaceAll(".*bins=", "")) <= 2048);

    button("Count now").click();
    assertThat(panel("Census")).containsText("300 MiB");
  }

  @Test
  void theLiveExampleStartsARunOnAHeapThatExpires() {
    startExample("Watch a heap fill up");

    assertThat(api.get(shownHeap()).json().get("idleTtlSeconds").asInt()).isPositive();
    assertThat(rows("Recent runs")).containsText("cache");
  }

  /** The colour that the map's canvas has at a point. */
  private Object pixel(int x, int y) {
    return page.locator(".map canvas")
        .evaluate(
            "(c, [x, y]) => c.getContext('2d').getImageData(x, y, 1, 1).data.join()",
            List.of(x, y));
  }
}
