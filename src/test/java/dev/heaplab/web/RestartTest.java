package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.heaplab.service.Api;
import dev.heaplab.service.HeapLabApplication;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** One visit to a service that has a token and is restarted, since each start takes seconds. */
class RestartTest extends BrowserTest {
  private static final String TOKEN = "open-sesame";

  @TempDir Path dataDir;

  @Test
  void aPageGivesItsTokenAndStaysTrueAcrossARestart() {
    int port;
    try (ConfigurableApplicationContext first = start(0, "512m")) {
      port = first.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
      api = new Api(port).with("Authorization", "Bearer " + TOKEN);
      signIn();
      uploadWithAStaleToken();
      api.heap("{'name': 'too-large', 'size': '256m'}");
      api.succeed(api.heap("{'name': 'kept', 'size': '8m'}") + "/runs", Api.SHORT);
      open("/heaps/kept");
      assertThat(panel("Census")).containsText(Pattern.compile("In objects[1-9]"));
    }
    assertThat(page.locator("#offline")).isVisible();

    try (ConfigurableApplicationContext _ = start(port, "64m")) {
      assertThat(page.locator("main")).containsText("A restart emptied this heap");
      assertThat(panel("Census")).containsText("In objects0 B");
      assertThat(page.locator(".map text:has-text('eden')")).containsText("eden0 B");
      assertThat(page.locator(".activity")).containsText("Idle and empty");
      assertThat(page.locator("#offline")).isHidden();

      open("/heaps/too-large");
      assertThat(role(AriaRole.HEADING, "too-large has no memory")).isVisible();
      button("Delete").click();
      assertThat(rows("Heaps")).containsText(new String[] {"kept"});
      api.get("/v1/heaps/too-large").problem(404);
      leaveRefusals(507);
    }
    complaints.removeIf(text -> text.matches(".*(net::ERR_|status of (404|503)).*"));
  }

  private void signIn() {
    open("/new-check");
    enterToken("wrong");
    assertThat(page.getByText("That token was not accepted.")).isVisible();
    enterToken(TOKEN);
    assertThat(page.locator(".curl")).containsText("Bearer $HEAPLAB_API_TOKEN");

    page.reload();
    assertThat(button("Check")).isVisible();
    assertThat(page.url() + page.content()).doesNotContain(TOKEN);
    expectRefusals(401);
  }

  private void uploadWithAStaleToken() {
    open("/inputs");
    assertThat(button("Upload")).isVisible();
    // In one turn of the page, so that no poll meets the stale token first.
    page.evaluate(
        "addEventListener('submit', () => sessionStorage.setItem('heaplab.token', 'stale'),"
            + " {capture: true, once: true})");
    upload("guarded.trace", InputsPageTest.TRACE);
    enterToken(TOKEN);
    assertThat(rows("Inputs")).containsText("guarded.trace");
    expectRefusals(401);
  }

  private void enterToken(String token) {
    role(AriaRole.TEXTBOX, "Token").fill(token);
    button("Use token").click();
  }

  private ConfigurableApplicationContext start(int port, String memoryBudget) {
    return SpringApplication.run(
        HeapLabApplication.class,
        "--server.port=" + port,
        "--heaplab.data-dir=" + dataDir,
        "--heaplab.api-token=" + TOKEN,
        "--heaplab.memory-budget=" + memoryBudget,
        "--logging.level.root=error");
  }
}
