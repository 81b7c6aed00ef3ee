package dev.heaplab.recorder;

import static dev.heaplab.recorder.RecorderJar.CLASSES;
import static dev.heaplab.recorder.RecorderJar.JAVA;
import static dev.heaplab.recorder.RecorderJar.subject;
import static dev.heaplab.recorder.Subject.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.input.InputFormats;
import dev.heaplab.recorder.RecorderJar.Exit;
import dev.heaplab.recorder.format.Ending;
import dev.heaplab.recorder.format.Header;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.RecordingReader;
import dev.heaplab.recorder.format.RecordingReader.Event;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The built jar, on real child JVMs. */
class RecorderTest {
  private static final ObjectClass NODE =
      new ObjectClass(Subject.Node.class.getName(), ObjectClass.Kind.INSTANCE, 2, 20);
  private static final ObjectClass KEPT =
      new ObjectClass(Subject.Kept.class.getName(), ObjectClass.Kind.INSTANCE, 0, 20);

  private record Contents(
      Header header,
      Map<ObjectClass, Long> liveAtStart,
      Map<ObjectClass, Long> allocated,
      long clock,
      int explicitCollections) {}

  @TempDir Path directory;
  private RecorderJar recorder;

  @BeforeEach
  void unpack() throws IOException {
    recorder = new RecorderJar(directory);
  }

  @Test
  void theProgramKeepsItsStreamsArgumentsAgentAndStatus() throws Exception {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", Subject.class.getName());
    manifest.getMainAttributes().putValue("Premain-Class", Subject.class.getName());
    manifest.getMainAttributes().putValue("Class-Path", Path.of(CLASSES).toUri().toString());
    new JarOutputStream(Files.newOutputStream(directory.resolve("app.jar")), manifest).close();
    Files.writeString(directory.resolve("in"), "from standard input\n");
    Files.writeString(
        directory.resolve("flags"),
        """
        # The program's own collector
        -XX:+UseG1GC -Xms64m -Xmx64m -XX:NewSize=8m -XX:+UseCompactObjectHeaders
        -javaagent:app.jar=first "-Dgreeting=good \\"day\\""
        -jar app.jar echo
        """);

    Exit exit = recorder.record(List.of(JAVA, "@flags", "two words", "@flags", "", "-Xmx1"));

    assertThat(exit.status()).isEqualTo(7);
    assertThat(exit.out().lines())
        .containsExactly(
            "agent first",
            "[echo, two words, @flags, , -Xmx1] good \"day\"",
            "from standard input");
    assertThat(exit.err())
        .contains("the program's own error stream", "wrote app.recording")
        .contains("curl -T app.recording http://localhost:8080/v1/inputs/app.recording")
        .doesNotContainIgnoringCase("warning");
    Contents contents = read();
    assertThat(contents.header().ending()).isEqualTo(Ending.EXIT);
    assertThat(contents.allocated().get(NODE)).isCloseTo(16L * MIB, withinPercentage(15));
    assertThat(contents.explicitCollections()).isEqualTo(1);
    assertThat(recorder.leftovers()).isEmpty();
  }

  @Test
  void interruptedPlatformAndVirtualThreadsAreAllCounted() throws Exception {
    assertThat(recorder.record(subject("threads"), "--quiet")).isEqualTo(new Exit(0, "", ""));
    assertThat(read().allocated().get(NODE)).isCloseTo(96L * MIB, withinPercentage(6));
  }

  /** Were each thread's wait taken off the clock, that would stand still through the sleep. */
  @Test
  void threadsThatWaitForTheRecorderTogetherDoNotStopTheProgramsClock() throws Exception {
    assertThat(recorder.record(subject("crowd"), "--interval", "1k").status()).isZero();

    MutatorTime time =
        InputFormats.describe(recorder.recording(), Long.MAX_VALUE).jvm().mutatorTime();
    assertThat(time.points().getLast().millis() - time.millisAt(480L * MIB)).isGreaterThan(400);
  }

  @Test
  void aModuleIsRecorded() throws Exception {
    Exit exit = recorder.record(List.of(JAVA, "-m", "jdk.jartool/sun.tools.jar.Main", "--version"));
    assertThat(exit.out()).startsWith("jar ");
    assertThat(read().header().jdk()).isEqualTo(Runtime.version().feature());
  }

  @Test
  void anUncaughtExceptionLeavesAWholeFile() throws Exception {
    Exit exit = recorder.record(subject("throw"));
    assertThat(exit.status()).isEqualTo(1);
    assertThat(exit.err()).contains("IllegalStateException: uncaught");
    assertThat(read().header().ending()).isEqualTo(Ending.EXIT);
  }

  @Test
  void aHaltKeepsAllUpToTheLastCollection() throws Exception {
    assertThat(recorder.record(subject("halt")).status()).isEqualTo(9);
    assertThat(read().header().ending()).isEqualTo(Ending.HALT);
    assertThat(read().clock()).isBetween(42L * MIB, 70L * MIB);
  }

  @Test
  void aServersWarmUpIsSkippedButWhatItLeftLiveIsKept() throws Exception {
    Exit exit = recorder.record(subject("server"), "--skip-bytes", "32m", "--stop-bytes=48m");
    assertThat(exit.status()).isZero();
    Contents contents = read();
    assertThat(contents.header().ending()).isEqualTo(Ending.LIMIT);
    assertThat(contents.header().skippedBytes()).isCloseTo(32L * MIB, withinPercentage(1));
    assertThat(contents.clock()).isCloseTo(48L * MIB, withinPercentage(1));
    assertThat(contents.liveAtStart().get(KEPT))
        .isCloseTo(12L * MIB * 24 / 28, withinPercentage(20));
    assertThat(contents.allocated()).doesNotContainKey(KEPT);
  }

  @Test
  void aServerIsStoppedAfterATime() throws Exception {
    Exit exit = recorder.record(subject("server"), "--skip-time", "200ms", "--stop-time", "0.3s");
    assertThat(exit.status()).isZero();
    assertThat(read().header().ending()).isEqualTo(Ending.LIMIT);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void sigtermReachesTheProgramAndLeavesAWholeFile() throws Exception {
    Process launcher = startServer();
    launcher.destroy();
    Exit exit = recorder.await(launcher);
    assertThat(exit.status()).isEqualTo(143);
    assertThat(exit.out().lines()).as("the program's shutdown hook ran").hasSize(2);
    assertThat(read().header().ending()).isEqualTo(Ending.EXIT);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aKilledProgramKeepsAllUpToItsLastCollection() throws Exception {
    Process launcher = startServer();
    launcher.children().forEach(ProcessHandle::destroyForcibly);
    assertThat(recorder.await(launcher).status()).isEqualTo(137);
    assertThat(read().header().ending()).isEqualTo(Ending.HALT);
  }

  @Test
  void eachPartOfTheJarIsBuiltForTheOldestJdkThatRunsIt() throws IOException {
    try (JarFile jar = new JarFile(directory.resolve("recorder.jar").toFile())) {
      for (var entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.endsWith(".class")) {
          int release = jar.getInputStream(entry).readAllBytes()[7] - 44;
          assertThat(name).startsWith("dev/heaplab/recorder/");
          assertThat(release).as(name).isEqualTo(name.endsWith("/Main.class") ? 8 : 17);
        }
      }
    }
  }

  private Process startServer() throws IOException {
    Process launcher = recorder.start(subject("server"), "--stop-time", "2m");
    await().atMost(Duration.ofMinutes(1)).until(() -> recorder.out().contains("ready"));
    return launcher;
  }

  private Contents read() throws IOException {
    try (InputStream in = Files.newInputStream(recorder.recording())) {
      RecordingReader reader = new RecordingReader(in);
      Map<ObjectClass, Long> liveAtStart = new HashMap<>();
      Map<ObjectClass, Long> allocated = new HashMap<>();
      Map<ObjectClass, Long> current = liveAtStart;
      int collections = 0;
      for (Event event = reader.next(); event != Event.END; event = reader.next()) {
        switch (event) {
          case SAMPLE -> current.merge(reader.objectClass(), reader.weight(), Long::sum);
          case START -> current = allocated;
          default -> collections += event == Event.EXPLICIT_COLLECTION ? 1 : 0;
        }
      }
      return new Contents(reader.header(), liveAtStart, allocated, reader.clock(), collections);
    }
  }
}
