package dev.heaplab.recorder;

import static dev.heaplab.recorder.RecorderJar.JAVA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.recorder.RecorderJar.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The recorder writes to the card table, so each JDK verifies its heap around every collection. */
@Tag("slow")
class EveryJdkTest {
  private static final String UPDATES =
      """
      public class Updates {
        static volatile Object sink;

        public static void main(String[] arguments) {
          Object[][] cells = new Object[100_000][1];
          java.util.Random random = new java.util.Random(1);
          for (int step = 0; step < 40_000; step++) {
            cells[random.nextInt(cells.length)][0] = new int[] {step};
            sink = new byte[4056];
          }
          long sum = 0;
          for (Object[] cell : cells) {
            sum += cell[0] == null ? 0 : ((int[]) cell[0])[0];
          }
          System.out.println(sum);
        }
      }
      """;

  @TempDir Path directory;
  private RecorderJar recorder;

  @BeforeEach
  void unpack() throws IOException {
    recorder = new RecorderJar(directory);
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 21, 25})
  void storesAreRecordedAndTheHeapStaysSound(int release) throws Exception {
    Path source = Files.writeString(directory.resolve("Updates.java"), UPDATES);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "--release", "17", source.toString()))
        .isZero();
    String java = release == 25 ? JAVA : javaOf(release);
    String plain = recorder.await(recorder.startPlain(List.of(java, "Updates"))).out();

    List<String> command =
        RecorderJar.recording(
            List.of(
                java,
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+VerifyBeforeGC",
                "-XX:+VerifyAfterGC",
                "Updates"),
            "-q");
    command.set(0, java);

    assertThat(recorder.await(recorder.startPlain(command))).isEqualTo(new Exit(0, plain, ""));
    assertThat(recorder.survey().jdk()).isEqualTo(release);
    // 256 stores for each MiB, of which those into one card, or into cells still in eden, are lost.
    assertThat(recorder.survey().stores().dirtyCardsPerMiB()).isBetween(150.0, 280.0);
  }

  private static String javaOf(int release) {
    String home = System.getenv("HEAPLAB_TEST_JDK_" + release);
    assertThat(home).as("HEAPLAB_TEST_JDK_%d, which .ci/environment sets", release).isNotNull();
    return Path.of(home, "bin", "java").toString();
  }
}
