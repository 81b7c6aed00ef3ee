package dev.heaplab.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.input.InputFormats;
import dev.heaplab.input.recording.RecordingSurvey;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the jar that the build made, as a user would, in a directory of its own. */
public final class RecorderJar {
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  public static final String CLASSES =
      Path.of(
              URI.create(
                  Subject.class.getProtectionDomain().getCodeSource().getLocation().toString()))
          .toString();

  /** What a command left behind. */
  public record Exit(int status, String out, String err) {}

  private final Path directory;
  private final Map<String, String> environment = new HashMap<>();

  public RecorderJar(Path directory) throws IOException {
    this.directory = directory;
    try (InputStream jar = Main.class.getResourceAsStream("/downloads/heaplab-recorder.jar")) {
      assertThat(jar).as("the recorder's jar, which Maven builds before the tests").isNotNull();
      Files.copy(jar, directory.resolve("recorder.jar"));
    }
    Files.writeString(directory.resolve("in"), "");
    Files.createDirectory(directory.resolve("tmp"));
  }

  /** The command that runs one of {@link Subject}'s programs. */
  public static List<String> subject(String program, String... flags) {
    List<String> command = new ArrayList<>(List.of(JAVA, "-cp", CLASSES));
    command.addAll(List.of(flags));
    command.addAll(List.of(Subject.class.getName(), program));
    return command;
  }

  /** For every command from now on. */
  public void setVariable(String name, String value) {
    environment.put(name, value);
  }

  /** The command that runs a shell script. */
  public List<String> script(String text) throws IOException {
    Path script = Files.writeString(directory.resolve("start"), "#!/bin/sh\n" + text + "\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return List.of(script.toString());
  }

  /** The recording, as an upload describes it. */
  public RecordingSurvey survey() throws IOException {
    return InputFormats.describe(recording(), Long.MAX_VALUE).contents(RecordingSurvey.class);
  }

  /** What the recorder has failed to delete. */
  public List<Path> leftovers() throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files.filter(file -> file.getFileName().toString().startsWith(".heaplab")).toList();
    }
  }

  public Path recording() {
    return directory.resolve("app.recording");
  }

  public Exit record(List<String> command, String... options) throws Exception {
    return await(start(command, options));
  }

  public Process start(List<String> command, String... options) throws IOException {
    return startPlain(recording(command, options));
  }

  /** The recorder's own command. */
  public static List<String> recording(List<String> command, String... options) {
    List<String> all = new ArrayList<>(List.of(JAVA, "-XX:TieredStopAtLevel=1"));
    all.addAll(List.of("-Djava.io.tmpdir=tmp", "-jar", "recorder.jar", "-o", "app.recording"));
    all.addAll(List.of(options));
    all.add("--");
    all.addAll(command);
    return all;
  }

  public Process startPlain(List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    return builder
        .directory(directory.toFile())
        .redirectInput(directory.resolve("in").toFile())
        .redirectOutput(directory.resolve("out").toFile())
        .redirectError(directory.resolve("err").toFile())
        .start();
  }

  public String out() throws IOException {
    return Files.readString(directory.resolve("out"));
  }

  public Exit await(Process process) throws Exception {
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("ended in time").isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    return new Exit(process.exitValue(), out(), Files.readString(directory.resolve("err")));
  }
}
