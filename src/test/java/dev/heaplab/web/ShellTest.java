package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import org.junit.jupiter.api.Test;

class ShellTest extends BrowserTest {
  /** On the page's own clock, which the test moves. */
  @Test
  void aListIsCurrentWithinThreeSecondsOfAnOutagesEnd() {
    page.clock().install();
    open("/heaps");
    assertThat(role(AriaRole.HEADING, "Heaps")).isVisible();
    page.route("**/v1/heaps?*", Route::abort);
    assertThat(page.locator("#offline")).isVisible();
    page.clock().fastForward("10:00");
    page.unrouteAll();
    assertThat(page.locator("#offline")).isHidden();

    heap("{'name': 'after-the-outage', 'size': '1m'}");
    page.clock().runFor(3000);
    assertThat(rows("Heaps")).containsText(new String[] {"after-the-outage"});
    complaints.removeIf(text -> text.contains("net::ERR_FAILED"));
  }

  @Test
  void theThemeFollowsTheSystemUntilItIsChosen() {
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
    open("/");
    assertThat(page.locator("body")).hasCSS("background-color", "rgb(17, 20, 24)");

    button("Light theme").click();
    page.reload();
    assertThat(page.locator("body")).hasCSS("background-color", "rgb(245, 245, 242)");
  }

  @Test
  void aMissingHeapIsExplained() {
    open("/heaps/%3Cb%3Egone");

    assertThat(page.locator("main")).containsText("There is no heap \"<b>gone\"");
    leaveRefusals(404);
  }

  @Test
  void aViewOutlastsAnOutage() {
    open("/runs");
    assertThat(role(AriaRole.HEADING, "Runs")).isVisible();

    page.context().setOffline(true);
    link("Heaps").click();
    assertThat(page.locator("#offline")).isVisible();
    page.context().setOffline(false);
    assertThat(role(AriaRole.HEADING, "Heaps")).isVisible();
    assertThat(page.locator("#offline")).isHidden();
    complaints.removeIf(text -> text.contains("ERR_INTERNET_DISCONNECTED"));
  }

  /** Also shows that these tests would notice a breach of the policy. */
  @Test
  void thePolicyStopsAnInlineScript() {
    open("/");
    page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text:"
            + " 'document.title = 1'}))");

    page.waitForCondition(() -> !complaints.isEmpty());
    assertThat(complaints.removeFirst()).contains("Content Security Policy");
    assertThat(page).hasTitle("HeapLab");
  }
}
