package dev.heaplab.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.heaplab.service.Api;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program on the PATH, with the arguments that every call of it begins with. */
record ExternalProgram(List<String> command) {
  record Result(int status, String output, String errors) {}

  /** A program that goes on until it is closed. */
  record Server(Process process, Path log) implements AutoCloseable {
    /** Fails with the log if the program ends first. */
    void await(Callable<Boolean> ready) throws IOException {
      Api.eventually(() -> !process.isAlive() || ready.call());
      assertThat(process.isAlive()).as("%s", Files.readString(log)).isTrue();
    }

    @Override
    public void close() {
      process.destroyForcibly().onExit().join();
    }
  }

  /** Skips the calling test if the program is not installed. */
  static ExternalProgram named(String name) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> Path.of(directory, name))
        .filter(Files::isExecutable)
        .findFirst()
        .map(path -> new ExternalProgram(List.of(path.toString())))
        .orElseGet(() -> abort(name + " is not installed"));
  }

  /** An address on loopback at which nothing listens. */
  static String freeAddress() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "127.0.0.1:" + socket.getLocalPort();
    }
  }

  ExternalProgram with(String... arguments) {
    return new ExternalProgram(Stream.concat(command.stream(), Stream.of(arguments)).toList());
  }

  /** The output of a call that must succeed. */
  String run(String... arguments) {
    Result result = attempt(arguments);
    assertThat(result.status()).as("%s: %s", with(arguments).command(), result).isZero();
    return result.output();
  }

  /** The errors of a call that must fail. */
  String refusal(String... arguments) {
    Result result = attempt(arguments);
    assertThat(result.status()).as("%s: %s", with(arguments).command(), result).isNotZero();
    return result.errors();
  }

  Result attempt(String... arguments) {
    try {
      Process process = new ProcessBuilder(with(arguments).command()).start();
      CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(process::destroyForcibly);
      CompletableFuture<String> errors =
          CompletableFuture.supplyAsync(
              () -> String.join("\n", process.errorReader().lines().toList()));
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      return new Result(process.onExit().join().exitValue(), output, errors.join());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  Server start(String... arguments) throws IOException {
    String name = Path.of(command.getFirst()).getFileName().toString();
    Path log = Files.createTempFile(Path.of("target"), name, ".log");
    return new Server(
        new ProcessBuilder(with(arguments).command())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start(),
        log);
  }
}
