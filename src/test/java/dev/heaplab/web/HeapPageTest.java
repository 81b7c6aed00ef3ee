package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import dev.heaplab.service.Api;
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
  void theMapOfAHeapThatGrowsShowsWhatIsCommitted() {
    String heap = heap("{'jvmFlags': '-XX:+UseSerialGC -Xms16m -Xmx8g'}");
    open(heap);
    assertThat(panel("Map")).containsText("a square is 8 KiB, sampled · 16 MiB of 8 GiB committed");

    JsonNode run =
        api.succeed(
            heap + "/runs", "{'workload': {'type': 'queue', 'capacity': 400000, 'steps': 500000}}");
    assertThat(panel("Map")).containsText("a square is 32 KiB");
    assertThat(page.locator(".map text .name")).containsText(new String[] {"old", "eden"});
    role(AriaRole.TEXTBOX, "Address").fill("0x40000000");
    button("Look up").click();
    assertThat(panel("Block offset table")).containsText("0x40000000 is in no space now");

    open("/v1/runs/" + run.get("id").asString());
    assertThat(panel("Occupancy")).containsText("Committed");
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

  @Test
  void anOpenPageFollowsAHeapThatIsMadeAgain() {
    String heap = heap("{'name': 'phoenix', 'size': '8m'}");
    api.succeed(heap + "/runs", Api.SHORT);
    open(heap);
    assertThat(panel("Map")).containsText("0x0 to 0x800000");

    api.delete(heap);
    heap("{'name': 'phoenix', 'size': '2m'}");
    assertThat(panel("Map")).containsText("0x0 to 0x200000");
    assertThat(panel("Census")).containsText("In objects0 B");
    assertThat(page.locator(".activity")).containsText("Idle and empty");
    // A poll may have fallen between the two.
    complaints.removeIf(text -> text.contains("status of 404"));
  }

  @Test
  void aHeapIsBusyHoweverManyNewerJobsItHas() {
    String heap = heap("{'size': '8m'}");
    api.awaitStatus(api.submit(heap + "/runs", Api.ENDLESS), "running");
    for (int i = 0; i < 9; i++) {
      api.cancel(api.submit(heap + "/runs", Api.SHORT));
    }
    open(heap);

    assertThat(page.locator(".activity")).containsText("running");
    button("Cancel").click();
    assertThat(page.locator(".activity")).containsText("Idle");
  }

  @Test
  void anAddressInYoungLeadsToItsObjectAndRoundedSizesAreExplained() {
    String heap = heap("{'size': '10000k', 'youngSize': '3001k'}");
    JsonNode cells =
        api.succeed(
                heap + "/runs",
                """
                {'workload': {'type': 'script', 'ops': [{'op': 'alloc', 'id': 'small', 'bytes': 48},
                  {'op': 'alloc', 'id': 'large', 'bytes': 100000}, {'op': 'inspect'}]}}
                """)
            .at("/result/inspections/0");
    long large = cells.at("/large/offset").asLong();
    open(heap);
    assertThat(panel("Map")).containsText("The heap is 10 MiB, not the 10,000 KiB of its setting");
    assertThat(panel("Map")).containsText("The young generation is 2,944 KiB, not the 3,001 KiB");

    lookUp(large + 90_000);
    assertThat(panel("Block offset table"))
        .containsText("97.7 KiB (100,000 bytes) at 0x" + Long.toHexString(large));
    lookUp(large - 8);
    assertThat(panel("Block offset table")).containsText("the address is 40 bytes into it");
    assertThat(rows("Objects").first()).containsText("48 B");
    lookUp(large + 100_000);
    assertThat(panel("Block offset table")).containsText("is in eden, but no object is there now");
    requireFitsAPhone();
  }

  @Test
  void regionsAreShownByKindWithWhatAHumongousObjectWastes() {
    String heap = heap("{'collector': 'g1', 'size': '16m'}");
    api.succeed(
        heap + "/runs",
        """
        {'workload': {'type': 'script', 'ops': [
          {'op': 'alloc', 'id': 'large', 'bytes': '1280k'}, {'op': 'alloc', 'id': 'small'}]}}
        """);
    open(heap);

    assertThat(rows("Regions"))
        .containsText(new String[] {"eden1", "humongous21.25 MiB768 KiB", "free13"});
    assertThat(panel("Census")).containsText("Humongous waste768 KiB");
    assertThat(pixel(105, 34)).as("humongous").isEqualTo("154,75,168,255");
    button("States").click();
    assertThat(pixel(105, 34)).isNotEqualTo("154,75,168,255");

    lookUp((1 << 20) + 64);
    assertThat(panel("Block offset table")).containsText("in humongous");
    assertThat(panel("Block offset table")).containsText("of 1.25 MiB (1,310,720 bytes) at 0x0");
    lookUp(8 << 20);
    assertThat(panel("Block offset table")).containsText("is in a free region");
  }

  @Test
  void humongousWasteIsMarkedAndNamedWhereASquareIsAWholeRegion() {
    String heap = heap("{'collector': 'g1', 'size': '1100m'}");
    api.succeed(
        heap + "/runs",
        "{'workload': {'type': 'script', 'ops': [{'op': 'alloc', 'id': 'a', 'bytes': '800k'}]}}");
    page.setViewportSize(1280, 800);
    open(heap);
    assertThat(panel("Map")).containsText("a square is 1 MiB");

    page.locator(".map").hover(new Locator.HoverOptions().setPosition(80, 32));
    assertThat(page.locator(".readout")).containsText("waste 21.9%");
    // The wash of a region's unused part has an alpha of 64, and the cross on it more.
    assertThat(Integer.parseInt(pixel(77, 28).toString().split(",")[3])).isGreaterThan(64);
    lookUp(900 << 10);
    assertThat(panel("Block offset table")).containsText("It is waste");
    assertThat(panel("Block offset table").locator("li").last()).isInViewport();
  }

  @Test
  void theUrlKeepsTheColouringAndTakesAnAddressInHexadecimal() {
    String heap = heap("{'collector': 'g1', 'size': '16m'}");
    open(heap + "?at=0x1000");
    assertThat(panel("Block offset table")).containsText("0x1000");
    button("States").click();
    page.reload();

    assertThat(button("States")).hasAttribute("aria-pressed", "true");
  }

  /** The tests also register a collector of their own, of which the page has never heard. */
  @Test
  void everyCollectorCanBeChosenRunAndDrawn() {
    for (JsonNode collector : api.items("/v1/collectors")) {
      api = api.unchecked();
      open("/new-heap");
      field("collector").selectOption(collector.get("name").asString());
      field("size").fill("8m");
      button("Create heap").click();
      api.succeed(shownHeap() + "/runs", Api.SHORT);
      button("Collect full").click();
      assertThat(rows("Recent runs")).hasCount(2);
      lookUp(0);
      assertThat(panel("Objects")).isVisible();

      rows("Recent runs").last().getByRole(AriaRole.LINK).click();
      assertThat(role(AriaRole.IMG, "Occupancy over time")).isVisible();
      assertThat(rows("Pauses by kind").first()).isVisible();
    }
  }

  private void lookUp(long offset) {
    role(AriaRole.TEXTBOX, "Address").fill(Long.toString(offset));
    button("Look up").click();
  }

  /** The colour that the map's canvas has at a point. */
  private Object pixel(int x, int y) {
    return page.locator(".map canvas")
        .evaluate(
            "(c, [x, y]) => c.getContext('2d').getImageData(x, y, 1, 1).data.join()",
            List.of(x, y));
  }
}
