package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class StepperTest extends BrowserTest {
  @Test
  void theBarrierSavesAnObjectThatIsHiddenFromTheMarker() {
    startExample("Be the collector");
    String heap = shownHeap();
    assertThat(object("F")).hasAccessibleName(Pattern.compile("NewWhite, unreachable"));

    button("Start marking").click();
    expect("A", "NewGrey");
    button("Mark one").click();
    expect("A", "NewBlack");
    store("A", "D");
    expect("A", "OldGrey");
    store("B", "null");
    expect("D", "NewWhite");

    page.reload();
    expect("A", "OldGrey");
    assertThat(panel("History")).containsText("The barrier found A black");
    button("Finish").click();
    expect("A", "OldBlack");
    expect("D", "NewBlack");
    assertThat(object("F")).hasCount(0);
    assertThat(api.get(heap + "/stats").json().at("/objects/count").asInt()).isEqualTo(5);

    button("Allocate").click();
    expect("F", "NewWhite, root");
    role(AriaRole.COMBOBOX, "Root").selectOption("E");
    button("Make root").click();
    expect("E", "NewBlack, root");
    role(AriaRole.COMBOBOX, "Root").selectOption("A");
    button("Drop root").click();
    button("Collect at once").click();
    assertThat(page.locator(".node .name")).hasText(new String[] {"E", "F"});
  }

  @Test
  void whatIsStillGreyIsNamedWhenTheMarkerRunsDry() {
    open("/stepper");
    shownHeap();
    button("Collect at once").click();
    expect("B", "NewBlack");
    store("B", "null");
    role(AriaRole.COMBOBOX, "Root").selectOption("A");
    button("Drop root").click();
    button("Start marking").click();
    assertThat(panel("Object graph")).containsText("Started a full cycle");
    button("Mark one").click();

    assertThat(page.locator(".narration")).containsText("Still grey: B.");
  }

  @Test
  void aRefusedStepIsNotHistoryAndALostHeapIsExplained() {
    open("/stepper");
    String heap = shownHeap();
    button("Start marking").click();
    expect("A", "NewGrey");

    // Another tab ends the cycle just before this one's step arrives.
    page.route(
        "**/runs?wait=60",
        route -> {
          api.succeed(heap + "/collections", "{}");
          route.resume();
        },
        new Page.RouteOptions().setTimes(1));
    button("Mark one").click();
    assertThat(page.locator(".notice.bad")).containsText("That step was refused");
    page.reload();
    assertThat(page.locator(".history li"))
        .containsText(new String[] {"A whole full cycle ran", "Started", "built the graph"});
    assertThat(page.locator(".history li")).hasCount(3);

    api.delete(heap);
    assertThat(page.locator("main")).containsText("heap expires");
    link("Start over").click();
    expect("F", "NewWhite");
    shownHeap();
    expectRefusals(404);
  }

  @Test
  void aLostAnswerIsNoRefusalAndADeletedRunNoForeignObject() {
    open("/stepper");
    String heap = shownHeap();
    expect("A", "NewWhite");
    page.route(
        "**/runs?wait=60",
        route -> {
          route.fetch();
          route.abort();
        },
        new Page.RouteOptions().setTimes(1));
    button("Start marking").click();
    expect("A", "NewGrey");
    assertThat(page.locator(".notice")).hasCount(0);

    page.route("**/runs?wait=60", Route::abort, new Page.RouteOptions().setTimes(1));
    button("Mark one").click();
    assertThat(page.locator(".notice")).containsText("that step has not happened");

    String first =
        api.items("/v1/runs?heap=" + heap.replaceAll(".*/", "")).getLast().get("id").asString();
    api.delete("/v1/runs/" + first).expect(204);
    assertThat(page.locator(".notice.bad")).containsText("A run of this heap has been deleted");
    complaints.removeIf(text -> text.contains("net::ERR_FAILED"));
  }

  private void store(String holder, String value) {
    role(AriaRole.COMBOBOX, "Object").selectOption(holder);
    role(AriaRole.COMBOBOX, "Slot").selectOption("1");
    role(AriaRole.COMBOBOX, "Value").selectOption(value);
    button("Store").click();
    assertThat(page.locator(".narration")).containsText("Stored " + holder + ".1 = " + value);
  }

  private Locator object(String name) {
    return page.locator(".node[aria-label^='" + name + ":']");
  }

  private void expect(String name, String state) {
    assertThat(object(name)).hasAccessibleName(Pattern.compile(": " + state));
  }
}
