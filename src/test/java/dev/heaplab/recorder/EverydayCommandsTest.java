package dev.heaplab.recorder;

import static dev.heaplab.recorder.RecorderJar.JAVA;
import static dev.heaplab.recorder.RecorderJar.subject;
import static dev.heaplab.recorder.Subject.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.input.recording.RecordingSurvey;
import dev.heaplab.recorder.RecorderJar.Exit;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands as people have them, and what the recording says of their JVM. */
class EverydayCommandsTest {
  @TempDir Path directory;
  private RecorderJar recorder;

  @BeforeEach
  void unpack() throws IOException {
    recorder = new RecorderJar(directory);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void ofAScriptsJvmsTheOneThatAllocatesMostIsRecordedEvenInTheBackground() throws Exception {
    String small = String.join(" ", subject("small"));
    String plain = String.join(" ", subject("plain", "-XX:+UseG1GC", "-Xmx20m"));

    Exit exit = recorder.record(recorder.script(small + "\n" + plain + " &"));

    assertThat(exit.status()).as(exit.err()).isZero();
    assertThat(exit.err()).contains("2 JVMs started");
    assertThat(recorder.survey().allocatedBytes()).isCloseTo(32L * MIB, withinPercentage(3));
    assertThat(recorder.survey().jvmFlags()).isEqualTo("-XX:+UseG1GC -Xmx20m");
  }

  @Test
  void theHeapFlagsOfEverySourceAreKeptAndNothingElse() throws Exception {
    recorder.setVariable("JAVA_TOOL_OPTIONS", "-Xms16m -Dpassword=hunter2");
    recorder.setVariable("JDK_JAVA_OPTIONS", "-XX:+UseParallelGC");
    recorder.setVariable("_JAVA_OPTIONS", "-XX:+UseParallelGC -Xmx40m");

    Exit exit =
        recorder.record(
            subject(
                "plain",
                "-XX:NewRatio=3",
                "-XX:HeapDumpPath=hunter2",
                "-XX:+HeapDumpOnOutOfMemoryError"));

    RecordingSurvey survey = recorder.survey();
    assertThat(survey.jvmFlags()).isEqualTo("-Xms16m -XX:NewRatio=3 -XX:+UseParallelGC -Xmx40m");
    assertThat(Files.readString(recorder.recording(), StandardCharsets.ISO_8859_1))
        .doesNotContain("hunter2");
    assertThat(survey.machine().processors()).isEqualTo(Runtime.getRuntime().availableProcessors());
    assertThat(survey.mutatorMillis()).isPositive();
    assertThat(exit.err())
        .contains(
            String.format(
                Locale.ROOT, "at most %.1f MiB live", (double) survey.maxLiveBytes() / MIB));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:ArchiveClassesAtExit=app.jsa",
        "-XX:+AutoCreateSharedArchive -XX:SharedArchiveFile=app.jsa"
      })
  void noArchiveOfClassesIsWrittenUnderTheRecordersFlags(String flags) throws Exception {
    List<String> command = new ArrayList<>(List.of(JAVA));
    command.addAll(List.of((flags + " -m jdk.jartool/sun.tools.jar.Main --version").split(" ")));

    assertThat(recorder.record(command).status()).isZero();
    assertThat(recorder.survey().samples()).isPositive();
    assertThat(directory.resolve("app.jsa")).doesNotExist();
  }

  /** At the JVM's own interval, the first sample would come after most of this program. */
  @RepeatedTest(3)
  void theMainThreadIsSampledFromItsStart() throws Exception {
    recorder.record(
        List.of(JAVA, "-m", "jdk.jartool/sun.tools.jar.Main", "--version"), "--interval", "1k");

    RecordingSurvey survey = recorder.survey();
    // Its buffers are larger than the interval, and take one sample each.
    assertThat(survey.allocatedBytes() / survey.samples()).isLessThan(3 << 10);
  }

  @Test
  void shortLivedThreadsAreCountedRight() throws Exception {
    recorder.record(subject("brief-threads"));

    assertThat(recorder.survey().allocatedBytes()).isCloseTo(24L * MIB, withinPercentage(6));
  }

  @Test
  void storesCanBeLeftOut() throws Exception {
    recorder.record(subject("small"), "--no-stores");

    assertThat(recorder.survey().stores()).isNull();
  }
}
