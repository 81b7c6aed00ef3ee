package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class InputsPageTest extends BrowserTest {
  static final byte[] TRACE = ascii("a T1 O1 S32 N0 C1\n+ T1 O1\n");

  private static final String MARKUP = "<img src=x onerror=alert(1)> it's #1 & co.trace";

  @Test
  void anUploadKeepsItsNameAsTextAndCanBeRun() {
    open("/inputs");
    upload(MARKUP, ascii("a T1 O1 S32 N0 C1\na T1 Oops\n"));
    assertThat(errorAt("file")).containsText("line 2");
    upload(MARKUP, new byte[0]);
    assertThat(errorAt("file")).containsText("it is empty");
    expectRefusals(400);

    upload(MARKUP, TRACE);
    Locator row = rows("Inputs").filter(new Locator.FilterOptions().setHasText(MARKUP));
    assertThat(row).isVisible();
    assertThat(page.locator("main img")).hasCount(0);
    requireFitsAPhone();

    row.getByText("Run").click();
    assertThat(field("workload.input")).hasValue(MARKUP);
    button("Start run").click();
    String run = shownJob();
    assertThat(api.ended(run, "succeeded").at("/result/allocatedObjects").asInt()).isOne();

    link("Inputs").click();
    row.getByText("Delete").click();
    assertThat(row).hasCount(0);
    open(run);
    link("Edit and run again").click();
    assertThat(field("workload.input"))
        .hasAccessibleDescription(Pattern.compile("has been deleted"));
  }

  @Test
  void aNameThatNoUrlCanHoldIsMendedOrRefusedInPlainWords() {
    made.addAll(List.of("/v1/inputs/50_a_b_c.trace", "/v1/inputs/50_a_b_c-2.trace"));
    open("/inputs");
    upload("50%a;b\\c.trace", TRACE);
    assertThat(page.locator("main .notice.good")).containsText("Stored 50_a_b_c.trace");
    upload("50%a;b\\c.trace", ascii("a T1 O1 S64 N0 C1\n"));
    assertThat(page.locator("main .notice.good")).containsText("Stored 50_a_b_c-2.trace");

    for (String name : List.of("a/b", "100%", "..")) {
      field("name").fill(name);
      button("Upload").click();
      assertThat(errorAt("name")).containsText("A name cannot have %, /");
    }
  }

  @Test
  void anUploadGoesOnWhenItsPageIsLeft() {
    made.add("/v1/inputs/slow.trace");
    List<Route> held = new ArrayList<>();
    page.route("**/inputs/slow.trace", held::add);
    open("/inputs");
    upload("slow.trace", TRACE);
    page.waitForCondition(() -> !held.isEmpty());

    link("Heaps").click();
    assertThat(role(AriaRole.HEADING, "Heaps")).isVisible();
    assertThat(role(AriaRole.PROGRESSBAR, "Upload of slow.trace")).isVisible();
    held.getFirst().resume();
    page.unrouteAll();
    link("slow.trace").click();
    assertThat(page.locator(".tiles")).containsText("Objects1");
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }
}
