package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.BoundingBox;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class CheckPagesTest extends BrowserTest {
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
  void aVerdictOnOneScenarioSaysSoAndItsWeakestOrderingsKeepIt() {
    open(
        api.submit(
            "/v1/checks", "{'barrier': 'card', 'scenario': 'publication', 'minimize': true}"));
    assertThat(page.locator(".verdict.warn h2")).hasText("safe in publication only, under rc11");

    String again = nextJob(button("Check these")::click);
    assertThat(api.ended(again, "succeeded").get("scenario").asString()).isEqualTo("publication");
    page.goBack();
    nextJob(button("Check these in every scenario")::click);
    assertThat(page.locator(".verdict h2")).hasText("unsafe under rc11");
    requireFitsAPhone();
    assertThat(page.locator(".verdict")).isInViewport();

    link("Checks").click();
    assertThat(rows("Checks").nth(1)).containsText("safe in publication only");
    requireFitsAPhone();
  }

  @Test
  void aLitmusErrorIsShownAtItsLine() {
    open("/new-litmus");
    String source = "\n" + field("litmus.source").inputValue().replace("int shape", "while shape");
    field("litmus.source").fill(source);
    button("Check").click();

    assertThat(page.locator(".field.code .error")).containsText("line 10, column 3");
    assertThat(page.locator(".editor .band")).hasCSS("top", (8 + 9 * 18) + "px");
    assertThat(field("litmus.source")).hasJSProperty("selectionStart", source.indexOf("while"));
    expectRefusals(400);
  }

  @Test
  void aProtocolOfTheLibraryIsCheckedOnArmAndRepaired() {
    String title = "A side structure published before it is initialised";
    open("/new-litmus");
    page.getByText(title).click();
    field("model").selectOption("aarch64");
    field("minimize").check();
    button("Broken: " + title).click();
    field("litmus.source").fill("edited");
    button("Broken: " + title).click();
    assertThat(field("litmus.source")).hasValue(Pattern.compile("broken"));
    button("Check").click();

    assertThat(page.locator(".verdict h2")).hasText("unsafe under aarch64");
    assertThat(page.locator(".step").first()).containsText(Pattern.compile("line \\d+"));
    assertThat(panel("Weakest safe orderings")).containsText("str → stlr");
    field("model").selectOption("sc");
    assertThat(page.locator("main")).containsText("You have changed the question");

    button("Check these").click();
    assertThat(page.locator(".verdict h2")).hasText("safe under aarch64");
    assertThat(rows("Final states"))
        .hasCount(api.get(shownJob()).json().at("/result/outcomes").size());
  }

  @Test
  void whatIsSaidOfTheWeakestOrderingsStandsBesideThem() {
    open(api.submit("/v1/checks", "{'barrier': 'card', 'model': 'tso', 'minimize': true}"));
    assertThat(panel("Weakest safe orderings").locator(".notice"))
        .containsText("under tso are unsafe under aarch64");
    assertThat(panel("Limits")).not().containsText("weakest orderings under");

    open("/new-litmus");
    field("litmus.source").fill(field("litmus.source").inputValue().replace("shape=0", "shape=1"));
    field("minimize").check();
    button("Check").click();
    assertThat(panel("Weakest safe orderings")).containsText("unsafe even with every");
  }

  @Test
  void anEmptyEditorAndAVacuousTestAreCalledSo() {
    open("/new-litmus");
    String source = field("litmus.source").inputValue();
    field("litmus.source").fill("");
    button("Check").click();
    assertThat(page.locator(".field.code .error")).containsText("The editor is empty");

    field("litmus.source").fill(source.replace("ref=1", "ref=2"));
    button("Check").click();
    assertThat(page.locator(".verdict.warn")).containsText("no store leads to 1:ref = 2");
  }

  @Test
  void theCheckButtonNeverCoversTheEditor() {
    page.setViewportSize(1280, 800);
    open("/new-litmus");
    field("litmus.source").fill("C long\n" + "//\n".repeat(60));

    assertThat(button("Check")).isInViewport();
    BoundingBox check = button("Check").boundingBox();
    assertThat(check.y + check.height).isLessThan(page.locator(".editor").boundingBox().y);
  }

  @Test
  void aListOfOperationsCanBeEditedToo() {
    open(
        api.submit(
            "/v1/checks",
            "{'litmus': {'threads': [[{'op': 'store', 'location': 'x', 'value': 7, 'ordering':"
                + " 'release'}]]}}"));
    field("litmus").fill(field("litmus").inputValue().replace("7", "8"));
    button("Check").click();

    assertThat(rows("Final states")).hasText(new String[] {"8"});
  }
}
