package dev.heaplab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.input.InputFile;
import dev.heaplab.input.Uploads;
import dev.heaplab.recorder.RecorderJar;
import dev.heaplab.workload.recording.RealRun;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What recording and replaying a program cost, and how far the replay is from real JVMs. The
 * program is javac on one of the JDK's own packages, or any command given as {@code -Dprogram="-cp
 * … Main"}.
 */
class RecordingBench {
  private static final String HEAP = "-XX:+UseSerialGC -Xms512m -Xmx512m ";
  private static final String BASE = "-Xmn64m";

  /** {@code -Dsettings=N} takes the first so many. */
  private static final List<String> SETTINGS =
      List.of(
          BASE,
          "-Xmn16m",
          "-Xmn192m",
          "-Xmn64m -XX:SurvivorRatio=2",
          "-Xmn96m -XX:MaxTenuringThreshold=1",
          "-Xms192m -Xmx192m -Xmn32m");

  @Test
  void costAndError(@TempDir Path directory) throws Exception {
    RecorderJar recorder = new RecorderJar(directory);
    List<String> command = command(directory);
    long start = System.nanoTime();
    assertThat(recorder.await(recorder.startPlain(command)).status()).isZero();
    double plainMillis = (System.nanoTime() - start) / 1e6;
    start = System.nanoTime();
    assertThat(recorder.record(command).status()).isZero();
    double recordedMillis = (System.nanoTime() - start) / 1e6;
    InputFile file = Uploads.of(directory, Files.readAllBytes(recorder.recording()));
    double replayMillis =
        Figures.interleaved(1, 3, () -> Figures.millis(() -> RealRun.predicted(file, HEAP + BASE)))[
            0];
    Figures.row(
        "plain %.1f s | recording %.2fx | %d KiB | replay %.2fx",
        plainMillis / 1000,
        recordedMillis / plainMillis,
        Files.size(file.path()) >> 10,
        replayMillis / plainMillis);
    for (String flags : SETTINGS.subList(0, Integer.getInteger("settings", 2))) {
      Figures.row(
          "%s | JVM %s | replay %s",
          flags,
          RealRun.of(recorder, command, HEAP + flags),
          RealRun.predicted(file, HEAP + flags));
    }
  }

  private static List<String> command(Path directory) throws IOException {
    List<String> command = new ArrayList<>(List.of(RecorderJar.JAVA, "-Xmx512m"));
    if (System.getProperty("program") != null) {
      command.addAll(List.of(System.getProperty("program").split(" ")));
      return command;
    }
    command.addAll(
        List.of("-m", "jdk.compiler/com.sun.tools.javac.Main", "-nowarn", "-d", "classes"));
    command.addAll(List.of("--patch-module", "java.xml=java.xml"));
    Path sources = Path.of(System.getProperty("java.home"), "lib", "src.zip");
    try (FileSystem zip = FileSystems.newFileSystem(sources);
        Stream<Path> files = Files.walk(zip.getPath("java.xml/com/sun/org/apache/xpath"))) {
      for (Path source : files.filter(file -> file.toString().endsWith(".java")).toList()) {
        Path copy = directory.resolve(source.toString());
        Files.createDirectories(copy.getParent());
        command.add(Files.copy(source, copy).toString());
      }
    }
    return command;
  }
}
