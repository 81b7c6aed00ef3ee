package dev.heaplab.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From the shipped recording and logs to the flags to paste. */
@Tag("slow")
class TunePageTest extends BrowserTest {
  private static final String RECORDING = "shop.recording";
  private static final String SERIAL_LOG = "shop-serial.log.gz";

  private static final String G1_LOG = "shop-g1.log.gz";

  @BeforeEach
  void deleteTheSamplesAfterwards() {
    List.of(RECORDING, SERIAL_LOG, G1_LOG).forEach(name -> made.add("/v1/inputs/" + name));
  }

  private JsonNode shownTuning() {
    page.waitForCondition(() -> page.url().contains("tuning="));
    return api.succeededAtLength("/v1/tunings/" + page.url().replaceAll(".*tuning=|&.*", ""));
  }

  @Test
  void theSampleLeadsToTheServicesAdvice() {
    open("/");
    button("Try the sample").click();
    JsonNode advice = shownTuning().get("result");
    assertThat(advice.get("verdict").asString()).isEqualTo("change");
    assertThat(
            advice
                .get("validations")
                .valueStream()
                .map(each -> each.at("/validation/verdict").asString()))
        .containsExactly("agrees", "agrees");
    Locator flags = role(AriaRole.GROUP, "In place of your heap and collector flags");
    assertThat(flags).hasText(advice.get("jvmFlags").asString());
    assertThat(panel("4. Read the answer").locator("canvas")).isVisible();
    assertThat(rows("Before and after").first()).containsText("Time in pauses");
    requireFitsAPhone();
    page.reload();
    assertThat(flags).hasText(advice.get("jvmFlags").asString());
    role(AriaRole.CHECKBOX, SERIAL_LOG).uncheck();
    assertThat(panel("3. Choose a goal").locator("pre"))
        .containsText("\"logs\": [\"" + G1_LOG + "\"]");
  }

  @Test
  void droppedFilesKeepTheFormAndALogOfOtherFlagsGivesNoAdvice() throws IOException {
    open("/tune");
    page.getByText("Present flags and machine").click();
    field("jvmFlags").fill("-XX:+UseG1GC -Xms256m -Xmx256m");
    FilePayload notes = new FilePayload("notes.txt", "text/plain", new byte[] {'h', 'i'});
    page.locator(".drop input")
        .setInputFiles(new FilePayload[] {sample(SERIAL_LOG), notes, sample(RECORDING)});
    assertThat(role(AriaRole.RADIO, RECORDING)).isChecked();
    assertThat(role(AriaRole.CHECKBOX, SERIAL_LOG)).isChecked();
    assertThat(page.locator("main .notice.bad")).containsText("notes.txt");
    expectRefusals(400);
    assertThat(field("jvmFlags")).hasValue("-XX:+UseG1GC -Xms256m -Xmx256m");
    button("Find better flags").click();
    assertThat(shownTuning().at("/result/verdict").asString()).isEqualTo("undecided");
    assertThat(panel("4. Read the answer")).containsText("No flags can be offered yet");
    assertThat(button("Copy flags")).hasCount(0);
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
