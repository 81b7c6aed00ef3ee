package dev.heaplab.recorder;

import static dev.heaplab.recorder.Subject.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.recorder.RecorderJar.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The Windows stub and launcher, on a JDK for Windows under Wine. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class WindowsTest {
  private static final String PROGRAM =
      """
      public class Program {
        static volatile Object sink;

        public static void main(String[] arguments) throws Exception {
          System.out.println(java.util.List.of(arguments));
          Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
          Object[][] cells = new Object[10_000][1];
          for (int step = 0; step < 16_384; step++) {
            cells[step * 997 % cells.length][0] = new int[1];
            sink = new byte[4056];
          }
          // Until the recorder has written its file, which it does after it has stopped a program.
          while (Boolean.getBoolean("serve") && !new java.io.File("app.recording").exists()) {
            Thread.sleep(50);
          }
        }
      }
      """;

  @TempDir static Path prefix;
  @TempDir Path directory;
  private RecorderJar recorder;
  private String java;

  @BeforeEach
  void prepare() throws IOException {
    String home = System.getenv("HEAPLAB_TEST_WINDOWS_JDK");
    assertThat(home).as("HEAPLAB_TEST_WINDOWS_JDK, which .ci/environment sets").isNotNull();
    java = "Z:" + Path.of(home, "bin", "java.exe").toString().replace('/', '\\');
    recorder = new RecorderJar(directory);
    recorder.setVariable("WINEPREFIX", prefix.toString());
    recorder.setVariable("HOME", prefix.toString());
    // Otherwise Wine offers to download the first two, and the third makes menu entries.
    recorder.setVariable("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    Path source = Files.writeString(directory.resolve("Program.java"), PROGRAM);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "--release", "17", source.toString()))
        .isZero();
  }

  /** Wine's server outlives its programs, and writes to its prefix as it ends. */
  @AfterAll
  static void endWine() throws Exception {
    ProcessBuilder server = new ProcessBuilder("wineserver", "--kill");
    server.environment().put("WINEPREFIX", prefix.toString());
    server.start().waitFor();
    server.command("wineserver", "--wait").start().waitFor();
  }

  @Test
  void aProgramKeepsItsArgumentsAndItsStoresAreRecorded() throws Exception {
    List<String> output = record(List.of(java, "Program", "{\"a\":1}", "b c\\"));

    assertThat(output).containsSubsequence("[{\"a\":1}, b c\\]", "hook");
    assertThat(recorder.survey().allocatedBytes()).isCloseTo(64L * MIB, withinPercentage(3));
    assertThat(recorder.survey().stores().dirtyCardsPerMiB()).isPositive();
  }

  @Test
  void aBatchFileIsFoundByItsBareNameAndItsArgumentsStayText() throws Exception {
    Files.writeString(directory.resolve("build.cmd"), "@\"" + java + "\" Program %*\r\n");

    assertThat(record(List.of("build", "a&echo", "b"))).contains("[a&echo, b]");
    assertThat(recorder.survey().jdk()).isEqualTo(17);
  }

  @Test
  void aLimitDoesNotKillTheProgram() throws Exception {
    List<String> output = record(List.of(java, "-Dserve=true", "Program"), "--stop-bytes", "16m");

    assertThat(output).contains("hook");
    assertThat(recorder.survey().allocatedBytes()).isCloseTo(16L * MIB, withinPercentage(10));
  }

  private List<String> record(List<String> command, String... options) throws Exception {
    List<String> all = RecorderJar.recording(command, options);
    all.set(0, java);
    all.addFirst("wine");
    Exit exit = recorder.await(recorder.startPlain(all));
    assertThat(exit.status()).as(exit.err()).isZero();
    return exit.out().lines().toList();
  }
}
