package dev.heaplab.recorder;

import static dev.heaplab.recorder.RecorderJar.JAVA;
import static dev.heaplab.recorder.Subject.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heaplab.input.recording.RecordingSurvey;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records the packaged service, which is a Spring Boot jar, as it starts. */
@Tag("slow")
class SpringBootIT {
  @Test
  void aServerIsRecordedUntilItIsStopped(@TempDir Path directory) throws Exception {
    RecorderJar recorder = new RecorderJar(directory);
    String jar = Path.of("target/heaplab.jar").toAbsolutePath().toString();
    Process launcher =
        recorder.start(
            List.of(
                JAVA,
                "-XX:TieredStopAtLevel=1",
                "-Xmx256m",
                "-jar",
                jar,
                "--server.port=0",
                "--server.address=127.0.0.1"),
            "--stop-time",
            "3m");
    await().atMost(Duration.ofMinutes(2)).until(() -> recorder.out().contains("Started "));

    launcher.destroy();

    assertThat(recorder.await(launcher).err()).contains("wrote app.recording");
    RecordingSurvey survey = recorder.survey();
    assertThat(survey.jvmFlags()).isEqualTo("-Xmx256m");
    assertThat(survey.maxLiveBytes()).isBetween(8L * MIB, 128L * MIB);
    assertThat(survey.stores().dirtyCardsPerMiB()).isPositive();
  }
}
