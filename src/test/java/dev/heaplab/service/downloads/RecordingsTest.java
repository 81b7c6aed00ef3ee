package dev.heaplab.service.downloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.input.Uploads;
import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.jar.JarInputStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From the recorder's download to the best flags, over HTTP. */
class RecordingsTest {
  /** Written by the first recorder. It must open for ever, so never replace it. */
  private static final Path VERSION_1 =
      Path.of("src/test/resources/dev/heaplab/recordings/version-1.recording");

  private final Api api = LocalService.shared().api();

  @Test
  void theRecorderIsOffered() throws IOException {
    assertThat(api.get("/v1/recorder").header("Content-Disposition"))
        .isEqualTo("attachment; filename=\"heaplab-recorder.jar\"");
    try (InputStream body = URI.create(api.url() + "/v1/recorder").toURL().openStream();
        JarInputStream jar = new JarInputStream(new ByteArrayInputStream(body.readAllBytes()))) {
      assertThat(jar.getManifest().getMainAttributes().getValue("Main-Class"))
          .isEqualTo("dev.heaplab.recorder.Main");
    }
  }

  @Test
  void aRecordingOfTheFirstVersionIsDescribedAndSwept() throws IOException {
    byte[] file = Files.readAllBytes(VERSION_1);
    JsonNode input = api.put("/v1/inputs/first.recording", Uploads.gzip(file)).expect(201);
    assertThat(api.get("/v1/inputs/first.recording").json()).isEqualTo(input);
    assertThat(input.get("kind").asString()).isEqualTo("recording");
    assertThat(input.get("allocatedBytes").asLong()).isEqualTo(510_301_724L);
    assertThat(input.get("maxLiveBytes").asLong()).isEqualTo(18_421_268L);
    assertThat(input.at("/allocateMost/0/name").asString()).isEqualTo("byte[]");

    JsonNode sweep =
        api.succeed(
            "/v1/sweeps",
            """
            {'heap': {'size': '128m'},
             'run': {'workload': {'type': 'recording', 'input': 'first.recording'}},
             'vary': {'heap.youngSize': ['8m', '64m'], 'heap.survivorRatio': [2]},
             'objective': {'minimize': 'result.promotedBytes'}}
            """);
    assertThat(sweep.at("/result/rankings/0/jvmFlags").asString())
        .isEqualTo("-XX:+UseSerialGC -Xms128m -Xmx128m -Xmn64m -XX:SurvivorRatio=2");
    assertThat(sweep.at("/result/warnings").toString()).contains("assumed storesPerMiB of 100");
  }

  @Test
  void aDamagedRecordingIsRefusedWithTheCause() throws IOException {
    byte[] file = Files.readAllBytes(VERSION_1);
    assertThat(api.put("/v1/inputs/half", Arrays.copyOf(file, file.length / 2)).problem(400))
        .contains("cut short");
    String asText = new String(file, StandardCharsets.ISO_8859_1).replace("\r\n", "\n");
    assertThat(
            api.put("/v1/inputs/text", asText.getBytes(StandardCharsets.ISO_8859_1)).problem(400))
        .contains("copied as text");
  }

  @Test
  void assumedLifetimesPointToTheRecorder() {
    JsonNode run =
        api.succeed("/v1/runs", "{'workload': {'type': 'synthetic', 'allocateBytes': '1m'}}");
    assertThat(run.get("warnings").toString()).contains("are assumed", "/v1/recorder");
  }
}
