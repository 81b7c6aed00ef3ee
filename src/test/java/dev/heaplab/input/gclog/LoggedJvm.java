package dev.heaplab.input.gclog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.recorder.RecorderJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Runs {@code Logged.java} on a real JVM, in a folder of its own. */
public final class LoggedJvm {
  private final Path folder;

  public LoggedJvm(Path folder) {
    this.folder = folder;
    String source = "src/test/resources/dev/heaplab/hotspot/Logged.java";
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-d", folder.toString(), source))
        .isZero();
  }

  /** Returns all that the JVM and the program printed. */
  public String run(String flags, String load) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(RecorderJar.JAVA, "-cp", "."));
    command.addAll(List.of(flags.split(" ")));
    command.addAll(List.of("Logged", load));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes());
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  public String file(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }
}
