package dev.heaplab.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file system of its own, which a test can really fill. Mounting one takes root on Linux. */
public final class SmallDisk implements AutoCloseable {
  private final Path path;

  /** Skips the calling test if it cannot be mounted. */
  public SmallDisk(String size) throws IOException {
    assumeTrue(
        System.getProperty("user.name").equals("root")
            && System.getProperty("os.name").equals("Linux"),
        "Only root on Linux can mount a small disk");
    path = Files.createTempDirectory("heaplab-disk");
    run("mount", "-t", "tmpfs", "-o", "size=" + size, "tmpfs", path.toString());
  }

  private static void run(String... command) throws IOException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
  }

  public Path path() {
    return path;
  }

  public void fill() throws IOException {
    try (OutputStream filler = Files.newOutputStream(path.resolve("filler"))) {
      while (true) {
        filler.write(new byte[1 << 16]);
      }
    } catch (IOException full) {
      assertThat(full).hasMessageContaining("No space left");
    }
  }

  public void free() throws IOException {
    Files.deleteIfExists(path.resolve("filler"));
  }

  @Override
  public void close() throws IOException {
    run("umount", "--lazy", path.toString());
    Files.delete(path);
  }
}
