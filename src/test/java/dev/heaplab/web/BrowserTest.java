package dev.heaplab.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/**
 * A fresh tab on the real service. A test fails if the page throws, logs an error (as a breach of
 * the Content-Security-Policy does), or asks anything of another origin.
 */
abstract class BrowserTest {
  Api api;
  Page page;
  final List<String> complaints = new ArrayList<>();

  /** The paths of what is deleted after the test. */
  final List<String> made = new ArrayList<>();

  private BrowserContext context;

  @BeforeEach
  void openTab() {
    context = Chromium.get().newContext(new Browser.NewContextOptions().setViewportSize(1280, 900));
    context.setDefaultTimeout(Chromium.TIMEOUT_MILLIS);
    api = LocalService.shared().api();
    page = context.newPage();
    page.onDialog(Dialog::accept);
    page.onPageError(complaints::add);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            complaints.add(message.text());
          }
        });
    page.onRequest(
        request -> {
          if (!request.url().replaceFirst("^blob:", "").startsWith(api.url() + "/")) {
            complaints.add("requested " + request.url());
          }
        });
  }

  @AfterEach
  void closeTab() {
    if (context != null) {
      context.close();
      made.forEach(api::delete);
      assertThat(complaints).isEmpty();
    }
  }

  /** Chromium logs each refused request as an error, so a test must own up to those it causes. */
  void expectRefusals(int status) {
    String logged = "responded with a status of " + status;
    page.waitForCondition(() -> complaints.stream().anyMatch(text -> text.contains(logged)));
    complaints.removeIf(text -> text.contains(logged));
  }

  /** For a page that keeps asking, and so is refused until it is left. */
  void leaveRefusals(int status) {
    page.navigate("about:blank");
    expectRefusals(status);
  }

  /**
   * Runs a short workload on a one-off heap, with more fields of the request, and gives its path.
   */
  String shortRun(String fields) {
    String run = api.submit("/v1/runs", Api.json(Api.SHORT).setAll(Api.json("{" + fields + "}")));
    api.ended(run, "succeeded");
    return run;
  }

  /** The request that the form would send, as its curl command has it. */
  JsonNode formRequest() {
    return Api.json(page.locator(".curl pre").textContent().replaceAll("(?s).*-d '|'$", ""));
  }

  void upload(String fileName, byte[] content) {
    field("file").setInputFiles(new FilePayload(fileName, "application/octet-stream", content));
    button("Upload").click();
  }

  /** Fails if the page, or a table in it, is wider than a phone. */
  void requireFitsAPhone() {
    page.setViewportSize(360, 740);
    String tooWide =
        """
        [document.documentElement, ...document.querySelectorAll('.scroll:has(> table)')]
          .filter((box) => box.scrollWidth > box.clientWidth + 1)
          .map((box) => `${box.scrollWidth} px in ${box.clientWidth}: ${box.textContent.slice(0, 300)}`)
        """;
    // Charts follow a change of width one frame later.
    await()
        .pollInSameThread()
        .atMost(Duration.ofMillis(Chromium.TIMEOUT_MILLIS))
        .untilAsserted(() -> assertThat((List<?>) page.evaluate(tooWide)).isEmpty());
  }

  /** Creates a heap that is deleted after the test, and gives its path. */
  String heap(String request) {
    made.add(api.heap(request));
    return made.getLast();
  }

  /** Waits for the page to arrive at a heap of its own making, and gives that heap's path. */
  String shownHeap() {
    page.waitForCondition(() -> page.url().matches(".*#/(heaps|stepper)/.+"));
    made.add("/v1/heaps/" + page.url().replaceAll(".*/|\\?.*", ""));
    return made.getLast();
  }

  /** Waits for the page to arrive at a job, and gives that job's path. */
  String shownJob() {
    page.waitForCondition(() -> page.url().matches(".*#/(runs|sweeps|checks)/.+"));
    return "/v1" + page.url().replaceAll(".*#|\\?.*", "");
  }

  /** As {@link #shownJob}, when the page is at another job now. */
  String nextJob(Runnable action) {
    String before = page.url();
    action.run();
    page.waitForCondition(() -> !page.url().equals(before));
    return shownJob();
  }

  /** Opens a route, which may be given as the path of what it shows. */
  void open(String route) {
    page.navigate(api.url() + "/#" + route.replaceFirst("^/v1", ""));
  }

  void startExample(String title) {
    open("/");
    page.getByText(title).click();
  }

  Locator button(String name) {
    return role(AriaRole.BUTTON, name);
  }

  Locator link(String name) {
    return role(AriaRole.LINK, name);
  }

  Locator panel(String title) {
    return role(AriaRole.REGION, title);
  }

  Locator rows(String table) {
    return role(AriaRole.TABLE, table).locator("tbody tr");
  }

  Locator role(AriaRole role, String name) {
    return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  /** The visible form control for a path into the request. */
  Locator field(String path) {
    return page.locator("[name='" + path + "']:visible");
  }

  Locator errorAt(String path) {
    return field(path).locator("..").locator(".error");
  }

  String download(String buttonName) throws IOException {
    return Files.readString(page.waitForDownload(() -> button(buttonName).click()).path());
  }
}
