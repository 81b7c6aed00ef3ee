package dev.heaplab.recorder;

import static dev.heaplab.recorder.RecorderJar.JAVA;
import static dev.heaplab.recorder.RecorderJar.subject;
import static dev.heaplab.recorder.Subject.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import dev.heaplab.recorder.RecorderJar.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Whatever happens, the program runs as it would, and no file of the user's is lost. */
class NoHarmTest {
  @TempDir Path directory;
  private RecorderJar recorder;

  @BeforeEach
  void unpack() throws IOException {
    recorder = new RecorderJar(directory);
  }

  @Test
  void aFileThatIsNoRecordingStaysAndTheProgramDoesNotStart() throws Exception {
    Files.writeString(recorder.recording(), "a jar, say");

    Exit exit = recorder.record(subject("overflow"));

    assertThat(exit.status()).isEqualTo(2);
    assertThat(exit.out()).isEmpty();
    assertThat(exit.err()).contains("is not a recording");
    assertThat(recorder.recording()).hasContent("a jar, say");
  }

  @Test
  void anEarlierRecordingIsReplacedOnlyByThatOfASuccess() throws Exception {
    recorder.record(subject("small"));
    byte[] earlier = Files.readAllBytes(recorder.recording());

    assertThat(recorder.record(List.of(JAVA, "-jar", "missing.jar")).err())
        .contains("no recording");
    assertThat(recorder.record(List.of(JAVA, "Missing")).err()).contains("failed as it started");
    assertThat(recorder.record(subject("throw")).err())
        .contains("this recording is app.recording.2");
    assertThat(recorder.recording()).hasBinaryContent(earlier);
    assertThat(directory.resolve("app.recording.2")).isNotEmptyFile();

    recorder.record(subject("plain"));
    assertThat(recorder.survey().allocatedBytes()).isGreaterThan(30L * MIB);
    assertThat(recorder.leftovers()).isEmpty();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aBuildFindsNothingInTheOutputsFolderAndMayCleanItAway() throws Exception {
    Files.createDirectory(directory.resolve("target"));
    List<String> command =
        RecorderJar.recording(
            recorder.script("ls -A target; rm -r target; " + String.join(" ", subject("plain"))));
    command.set(command.indexOf("app.recording"), "target/app.recording");

    Exit exit = recorder.await(recorder.startPlain(command));

    assertThat(exit.status()).as(exit.err()).isZero();
    assertThat(exit.out()).isEmpty();
    Files.move(directory.resolve("target/app.recording"), recorder.recording());
    assertThat(recorder.survey().allocatedBytes()).isCloseTo(32L * MIB, withinPercentage(3));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theJournalIsNotKeptInMemory() throws Exception {
    List<String> command = RecorderJar.recording(recorder.script("echo $_JAVA_OPTIONS"));
    command.set(command.indexOf("-Djava.io.tmpdir=tmp"), "-Djava.io.tmpdir=/dev/shm");

    assertThat(recorder.await(recorder.startPlain(command)).out())
        .contains(".heaplab-journal")
        .doesNotContain("/dev/shm");
  }

  @Test
  void aProgramRecoversFromAStackOverflow() throws Exception {
    assertThat(recorder.record(subject("overflow", "-Xss256k"), "-q"))
        .isEqualTo(new Exit(0, "recovered" + System.lineSeparator(), ""));
  }

  @Test
  void aChildWithItsParentsFlagsHasAJournalOfItsOwn() throws Exception {
    Exit exit = recorder.record(subject("fork"));

    assertThat(exit.out()).contains("child 0");
    assertThat(exit.err()).contains("2 JVMs started", "and not " + Subject.class.getName());
    assertThat(recorder.survey().allocatedBytes()).isCloseTo(33L * MIB, withinPercentage(4));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theTimeLimitHoldsWhenTheJournalCannotBeWritten() throws Exception {
    List<String> limited =
        recorder.script("ulimit -f 16; exec " + String.join(" ", subject("server")));

    Exit exit = recorder.record(limited, "--stop-time", "3s");

    assertThat(exit.err())
        .contains(
            "cannot record, and the program runs on", "File too large", "there is no recording");
    assertThat(exit.status()).isEqualTo(1);
    assertThat(recorder.recording()).doesNotExist();
  }

  /** A terminal sends SIGINT to the whole group of processes. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void ctrlCEndsTheProgramAndLeavesAWholeFile() throws Exception {
    List<String> inGroup = new ArrayList<>(List.of("setsid", "env", "--default-signal=INT"));
    inGroup.addAll(RecorderJar.recording(subject("server"), "--stop-time", "2m"));
    Process launcher = recorder.startPlain(inGroup);
    await().atMost(Duration.ofMinutes(1)).until(() -> recorder.out().contains("ready"));

    new ProcessBuilder("bash", "-c", "kill -INT -- -" + launcher.pid()).start().waitFor();
    Exit exit = recorder.await(launcher);

    assertThat(exit.status()).isEqualTo(130);
    assertThat(exit.out().lines()).as("the program's shutdown hook ran").hasSize(2);
    assertThat(recorder.survey().allocatedBytes()).isGreaterThan(24L * MIB);
    assertThat(recorder.survey().warnings()).noneMatch(warning -> warning.contains("halted"));
    assertThat(recorder.leftovers()).isEmpty();
  }

  @Test
  @Tag("slow")
  @EnabledOnOs(OS.LINUX)
  void anotherAgentThatSamplesIsNamedAsTheCause() throws Exception {
    Files.writeString(
        directory.resolve("profiler.c"),
        """
        #include <jvmti.h>
        jint Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
          jvmtiEnv *env;
          jvmtiCapabilities wanted = {.can_generate_sampled_object_alloc_events = 1};
          (*vm)->GetEnv(vm, (void **) &env, JVMTI_VERSION_11);
          return (*env)->AddCapabilities(env, &wanted);
        }
        """);
    String include = "-I" + Path.of(System.getProperty("java.home"), "include");
    List<String> compile =
        List.of(
            "gcc",
            "-shared",
            "-fPIC",
            include,
            include + "/linux",
            "-o",
            "profiler.so",
            "profiler.c");
    assertThat(recorder.await(recorder.startPlain(compile)).status()).isZero();

    Exit exit =
        recorder.record(subject("overflow", "-agentpath:" + directory.resolve("profiler.so")));

    assertThat(exit.out()).contains("recovered");
    assertThat(exit.err()).contains("another agent, such as a profiler, samples allocations");
    assertThat(exit.status()).isEqualTo(1);
  }
}
