package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From the shipped recording and logs to the flags to paste. */
class TunePageTest extends BrowserTest {
  private static final String RECORDING = "shop.recording";
  private static final String SERIAL_LOG = "shop-serial.log.gz";
  private static final String G1_LOG = "shop-g1.log.gz";

  @BeforeEach
  void deleteTheSamplesAfterwards() {
    List.of(RECORDING, SERIAL_LOG, G1_LOG).forEach(name -> made.add("/v1/inputs/" + name));
  }

  @Test
  void theSampleLeadsToTheSweepsBestFlags() {
    open("/");
    button("Try the sample on Serial").click();
    assertThat(panel("3. Check the replay")).containsText("The replay agrees with the log");
    assertThat(rows("The log and the replay").first()).containsText("Young pauses");

    page.locator("[name$='.values']").first().fill("32m, 64m");
    page.locator("[name$='.values']").nth(1).fill("4");
    button("Start sweep").click();
    page.waitForCondition(() -> page.url().contains("sweep="));
    JsonNode sweep =
        api.ended("/v1/sweeps/" + page.url().replaceAll(".*sweep=|&.*", ""), "succeeded");
    assertThat(sweep.at("/objective/minimize").asString())
        .isEqualTo("result.predicted.pauseMillis");
    Locator flags = panel("5. Copy the best flags").locator("pre");
    String best = sweep.at("/result/rankings/0/jvmFlags").asString();
    assertThat(best).startsWith("-XX:+UseSerialGC");
    assertThat(flags).hasText(best);
    requireFitsAPhone();

    page.reload();
    assertThat(flags).hasText(best);
  }

  @Test
  void droppedFilesAreToldApartAndOtherFlagsThanTheLogsAreNoticed() throws IOException {
    open("/tune");
    FilePayload notes = new FilePayload("notes.txt", "text/plain", new byte[] {'h', 'i'});
    page.locator(".drop input")
        .setInputFiles(new FilePayload[] {sample(G1_LOG), notes, sample(RECORDING)});
    assertThat(field("recording")).hasValue(RECORDING);
    assertThat(field("log")).hasValue(G1_LOG);
    assertThat(page.locator("main .notice.bad")).containsText("notes.txt");
    expectRefusals(400);

    field("heap.jvmFlags").fill("-XX:+UseG1GC -Xms256m -Xmx256m");
    button("Replay").click();
    assertThat(panel("3. Check the replay")).containsText("The log was taken with other flags");
  }

  @Test
  void aRecordingAndALogHavePagesOfTheirOwn() throws IOException {
    api.put("/v1/inputs/" + RECORDING, sample(RECORDING).buffer).expect(201);
    JsonNode log = api.put("/v1/inputs/" + G1_LOG, sample(G1_LOG).buffer).expect(201);

    open("/inputs/" + RECORDING);
    assertThat(panel("Live size").locator("canvas")).isVisible();
    assertThat(panel("Lifetimes")).containsText("to the end");
    assertThat(panel("Classes that survive most")).containsText("Shop$Item");
    requireFitsAPhone();

    open("/inputs/" + G1_LOG);
    assertThat(panel("Pause times").locator("canvas")).isVisible();
    assertThat(panel("Occupancy").locator("canvas")).isVisible();
    assertThat(rows("Pauses by kind")).hasCount(log.get("kinds").size());
    assertThat(page.locator("main pre")).hasText(log.get("jvmFlags").asString());
    requireFitsAPhone();
  }

  private static FilePayload sample(String name) throws IOException {
    try (InputStream file = TunePageTest.class.getResourceAsStream("/static/samples/" + name)) {
      return new FilePayload(name, "application/octet-stream", file.readAllBytes());
    }
  }
}
