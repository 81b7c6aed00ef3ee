package dev.heaplab.service.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.JsonNode;

/** A one-off run is on the JVM that its log or its recording came from. */
class ObservedJvmTest {
  private static final Api API = LocalService.shared().api();
  private static final String REPLAY =
      "'workload': {'type': 'recording', 'input': 'observed.recording'}, 'timeLimitSeconds': 0.01";

  @BeforeAll
  static void upload() throws IOException {
    byte[] recording =
        new ClassPathResource("static/samples/shop.recording").getContentAsByteArray();
    API.put("/v1/inputs/observed.recording", recording).expect(201);
    ClassPathResource log = new ClassPathResource("dev/heaplab/logs/21-serial.log.gz");
    try (InputStream lines = new GZIPInputStream(log.getInputStream())) {
      String small =
          new String(lines.readAllBytes(), UTF_8).replace("Memory: 24102M", "Memory: 512M");
      API.put("/v1/inputs/observed.log", small.getBytes(UTF_8)).expect(201);
    }
  }

  @AfterAll
  static void delete() {
    API.delete("/v1/inputs/observed.recording").expect(204);
    API.delete("/v1/inputs/observed.log").expect(204);
  }

  @Test
  void aRecordingAloneRunsUnderItsOwnFlagsOnItsOwnMachine() {
    JsonNode recording = API.get("/v1/inputs/observed.recording").json();
    JsonNode run = run(REPLAY);

    assertThat(run.at("/heap/jvmFlags")).isEqualTo(recording.get("jvmFlags"));
    assertThat(run.at("/heap/collector").asString()).isEqualTo("g1");
    assertThat(run.at("/heap/machine/memory")).isEqualTo(recording.at("/machine/memoryBytes"));
    assertThat(run.get("warnings").toString()).doesNotContain("give machine");
    assertThat(run(REPLAY + ", 'heap': {'size': '64m'}").at("/heap/jvmFlags").isNull()).isTrue();
  }

  @Test
  void theLogComesBeforeTheRecordingAndTheRequestBeforeBoth() {
    String priced = REPLAY + ", 'calibration': {'input': 'observed.log'}, ";
    JsonNode heap = run(priced + "'heap': {'jvmFlags': '-XX:MaxRAMPercentage=75'}").get("heap");

    assertThat(heap.get("collector").asString()).isEqualTo("generational");
    assertThat(heap.get("size").asLong()).isEqualTo(384 << 20);
    assertThat(heap.get("jdk").asInt()).isEqualTo(21);
    assertThat(run(priced + "'heap': {'jvmFlags': '', 'jdk': 25}").at("/heap/jdk").asInt())
        .isEqualTo(25);
  }

  private static JsonNode run(String fields) {
    return API.post("/v1/runs?wait=60", "{" + fields + "}").expect(200);
  }
}
