package dev.heaplab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.recorder.RecorderJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs {@code tune} in a JVM of its own, on a real program, as a user would. */
class TuneTest {
  @TempDir private static Path classes;
  @TempDir private Path folder;

  private record Exit(int status, String out, String err) {}

  @BeforeAll
  static void compile() {
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-d", classes.toString(), "docs/tuning/Shop.java"))
        .isZero();
  }

  private static List<String> shop(String flags, String requests) {
    return List.of(
        "-- %s %s -Dmark=<b> -cp %s Shop %s"
            .formatted(RecorderJar.JAVA, flags, classes, requests)
            .split(" "));
  }

  private Process start(String options, List<String> command) throws IOException {
    List<String> line =
        new ArrayList<>(
            List.of(
                RecorderJar.JAVA,
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "tune"));
    line.addAll(List.of(options.split(" ")));
    line.addAll(command);
    return new ProcessBuilder(line)
        .directory(folder.toFile())
        .redirectOutput(folder.resolve("out").toFile())
        .redirectError(folder.resolve("err").toFile())
        .start();
  }

  private Exit await(Process tune) throws Exception {
    try {
      assertThat(tune.waitFor(5, TimeUnit.MINUTES)).as("ended in time").isTrue();
    } finally {
      tune.descendants().forEach(ProcessHandle::destroyForcibly);
      tune.destroyForcibly();
    }
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
    return new Exit(
        tune.exitValue(),
        Files.readString(folder.resolve("out")),
        Files.readString(folder.resolve("err")));
  }

  @Test
  @Tag("slow")
  void aCrampedYoungGenerationIsMended() throws Exception {
    Exit exit =
        await(
            start(
                "--extra-pause-percent 50 --max-runs 8 --report r.json --html r.html --keep kept",
                shop("-XX:+UseSerialGC -Xmx256m -Xmn2m", "400000")));
    assertThat(exit.status).as(exit.err).isZero();
    assertThat(exit.err).startsWith("This runs the program up to 8 times");
    JsonNode report = JsonMapper.shared().readTree(folder.resolve("r.json"));
    assertThat(report.get("verdict").asString()).as(exit.err).isEqualTo("change");
    assertThat(exit.out).contains(report.get("jvmFlags").asString()).doesNotContain("Served");
    assertThat(report.at("/after/pauses").asLong())
        .isLessThan(report.at("/before/pauses").asLong() / 4);
    assertThat(report.get("heapBytes").asLong()).isLessThanOrEqualTo(256 << 20);
    assertThat(report.get("curve").valueStream().map(each -> each.get("jvmFlags")).toList())
        .hasSizeGreaterThan(1)
        .contains(report.get("jvmFlags"));
    assertThat(report.get("memoryLimitBytes").asLong())
        .isGreaterThan(report.at("/after/peakResidentBytes").asLong());
    assertThat(report.at("/after/peakResidentBytes").asLong())
        .isGreaterThan(report.get("maxLiveBytes").asLong());
    assertThat(report.get("runs").asInt()).isLessThanOrEqualTo(8);
    assertThat(Files.readString(folder.resolve("r.html")))
        .contains("<svg", "-Dmark=&lt;b>")
        .doesNotContain("<script", "http");
    assertThat(folder.resolve("kept").toFile().list()).contains("program.recording", "run-01.log");
  }

  @Test
  @Tag("slow")
  void aServerIsStoppedAndCtrlCLeavesNothingBehind() throws Exception {
    Process tune = start("--stop-time 2s", shop("-Xmx128m", "2000000000"));
    Awaitility.await()
        .atMost(Duration.ofMinutes(3))
        .until(
            () ->
                Files.readString(folder.resolve("err")).contains("as it is again")
                    && tune.descendants().findAny().isPresent());
    List<ProcessHandle> started = tune.descendants().toList();
    tune.destroy();
    assertThat(await(tune).out).isEmpty();
    assertThat(started).noneMatch(ProcessHandle::isAlive);
  }

  @Test
  void aProgramThatFailsIsQuotedAndNotRunAgain() throws Exception {
    Exit exit = await(start("--goal Memory", shop("-Xmx128m", "many")));
    assertThat(exit.status).isOne();
    assertThat(exit.err)
        .contains("ended with status 1", "NumberFormatException")
        .doesNotContain("Recording");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--goal speed",
        "--stop-time soon",
        "--extra-pause-percent 200",
        "--report no/such/r.json",
        "--max-runs 1",
        "--keep ."
      })
  void aBadOptionIsRefusedBeforeAnyRun(String options) {
    assertThat(Main.tune().execute((options + " -- no-such-program").split(" "))).isEqualTo(2);
  }
}
