package dev.heaplab.workload.recording;

import static dev.heaplab.recorder.RecorderJar.subject;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heaplab.input.InputFile;
import dev.heaplab.input.Uploads;
import dev.heaplab.recorder.RecorderJar;
import dev.heaplab.runtime.Heaps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records a program once, and compares its replays with the logs of real JVMs. */
class PredictionTest {
  private static final String HEAP = "-XX:+UseSerialGC -Xms256m -Xmx256m ";

  @TempDir Path directory;
  private RecorderJar recorder;
  private InputFile recording;
  private String program;

  @Test
  void aCache() throws Exception {
    assertThat(record("cache")).isEmpty();
    assertPredicted("-Xmn24m -XX:MaxTenuringThreshold=0");
    assertPredicted("-Xmn96m -XX:SurvivorRatio=2 -XX:MaxTenuringThreshold=1");
  }

  /** By the ages seen while recording, little of it would outlive so large an eden. */
  @Test
  void valuesOfAWeakMap() throws Exception {
    assertThat(record("weak")).singleElement().asString().contains("until the next collection");
    assertPredicted("-Xmn96m");
  }

  /** All of it is promoted once it overflows a survivor space, and otherwise none. */
  @Test
  void aQueueThatIsNotUnlinked() throws Exception {
    assertThat(record("queue")).singleElement().asString().contains("nepotism");
    assertThat(assertPredicted("-Xmn48m -XX:SurvivorRatio=46")).isGreaterThan(48 * Heaps.MIB);
    assertThat(assertPredicted("-Xmn128m -XX:SurvivorRatio=4")).isLessThan(Heaps.MIB);
  }

  /** Returns the recording's warnings. */
  private List<String> record(String name) throws Exception {
    program = name;
    recorder = new RecorderJar(directory);
    assertThat(recorder.record(subject(name)).status()).isZero();
    recording = Uploads.of(directory, Files.readAllBytes(recorder.recording()));
    return recording.description().contents().warnings();
  }

  /** Returns the bytes that the JVM promoted. */
  private long assertPredicted(String flags) throws Exception {
    RealRun real = RealRun.of(recorder, subject(program), HEAP + flags);
    RealRun predicted = RealRun.predicted(recording, HEAP + flags);
    assertThat(predicted.youngCollections())
        .as(flags)
        .isCloseTo(real.youngCollections(), within(1 + real.youngCollections() / 25));
    assertThat(predicted.promotedBytes())
        .as(flags)
        .isCloseTo(real.promotedBytes(), within(Math.max(Heaps.MIB, real.promotedBytes() / 7)));
    assertThat(predicted.fullCollections()).as(flags).isEqualTo(real.fullCollections());
    return real.promotedBytes();
  }
}
