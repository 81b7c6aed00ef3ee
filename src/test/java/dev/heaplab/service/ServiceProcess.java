package dev.heaplab.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The service in a JVM of its own, which a test can kill. */
public final class ServiceProcess implements AutoCloseable {
  private static final Pattern STARTED =
      Pattern.compile("Tomcat started on port (\\d+)[\\s\\S]*Started HeapLabApplication");

  private final Path log;
  private final Process process;

  /** Returns at once; {@link #api} waits. Settings are written as {@code name=value}. */
  public ServiceProcess(Path dataDir, List<String> settings, String... more) throws IOException {
    this("512m", dataDir, settings, more);
  }

  public ServiceProcess(String javaHeap, Path dataDir, List<String> settings, String... more)
      throws IOException {
    // Start-up is most of what these processes do.
    this(
        List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx" + javaHeap),
        dataDir,
        Stream.concat(settings.stream(), Stream.of(more)).toList());
  }

  public ServiceProcess(List<String> jvmOptions, Path dataDir, List<String> settings)
      throws IOException {
    log = Files.createTempFile(Path.of("target"), "service", ".log");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                HeapLabApplication.class.getName(),
                "--server.port=0",
                "--heaplab.data-dir=" + dataDir));
    command.addAll(1, jvmOptions);
    settings.forEach(setting -> command.add("--" + setting));
    ProcessBuilder builder = new ProcessBuilder(command);
    // As in the image.
    builder.environment().put("MALLOC_MMAP_THRESHOLD_", "1048576");
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  public Api api() throws IOException {
    // Beside busy instances, a start can take many times as long as alone.
    await()
        .atMost(Duration.ofMinutes(5))
        .until(() -> STARTED.matcher(log()).find() || !process.isAlive());
    Matcher started = STARTED.matcher(log());
    assertThat(started.find()).as(log()).isTrue();
    return new Api(Integer.parseInt(started.group(1)));
  }

  public String log() throws IOException {
    return Files.readString(log, StandardCharsets.ISO_8859_1);
  }

  /** Linux only. */
  public long peakResidentBytes() throws IOException {
    String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
    return Long.parseLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+) kB.*", "$1")) << 10;
  }

  /** Sends SIGTERM, and waits for the end. */
  public void terminate() throws InterruptedException {
    process.destroy();
    assertThat(process.waitFor(60, TimeUnit.SECONDS)).as("the service stopped").isTrue();
  }

  /** Waits for it to stop by itself, and gives its status. */
  public int exitStatus() {
    Api.eventually(() -> !process.isAlive());
    return process.exitValue();
  }

  /** Sends SIGKILL. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
