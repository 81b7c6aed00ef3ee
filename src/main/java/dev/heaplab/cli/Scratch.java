package dev.heaplab.cli;

import dev.heaplab.recorder.launcher.ProcessTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A tuning's files and its running program. Both are gone once it ends, by Ctrl-C too. */
final class Scratch implements AutoCloseable {
  /** How long a program's shutdown hooks may take. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final Path folder;
  private @Nullable ProcessTree program;
  private boolean closed;

  Scratch() throws IOException {
    folder = Files.createTempDirectory("heaplab-tune");
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** Work that makes files here, and so must not overlap their deletion. */
  interface Making<T> {
    T in(Path folder) throws IOException;
  }

  synchronized <T> T make(Making<T> making) throws IOException {
    requireOpen();
    return making.in(folder);
  }

  synchronized void requireOpen() {
    if (closed) {
      throw new CancellationException();
    }
  }

  /** With no input, and with all its output in a file. */
  synchronized Process start(ProcessBuilder builder, Path output) throws IOException {
    requireOpen();
    Process process =
        builder
            .redirectInput(ProcessBuilder.Redirect.PIPE)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    process.getOutputStream().close();
    program = new ProcessTree(process);
    return process;
  }

  /**
   * The running program's processes. One is lost if its parent ends before it has been seen here.
   */
  synchronized List<ProcessHandle> running() {
    return program == null ? List.of() : program.members();
  }

  /** Ends them all: by SIGTERM, so that a JVM closes its log, and then by force. */
  void stop() {
    List<ProcessHandle> all = running();
    all.forEach(ProcessHandle::destroy);
    awaitEnd(all);
    all = running();
    all.forEach(ProcessHandle::destroyForcibly);
    awaitEnd(all);
  }

  private static void awaitEnd(List<ProcessHandle> processes) {
    CompletableFuture.allOf(
            processes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, GRACE.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    stop();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException failure) {
      System.err.println("tune: cannot delete " + folder + ": " + failure);
    }
  }
}
