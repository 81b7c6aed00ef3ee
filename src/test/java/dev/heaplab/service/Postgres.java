package dev.heaplab.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A real PostgreSQL on loopback, for one test. */
public final class Postgres implements AutoCloseable {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Path binaries;
  private final Path home;
  private final int port;

  private Postgres(Path binaries) throws IOException {
    this.binaries = binaries;
    home = Files.createTempDirectory("heaplab-postgres");
    if (ROOT) {
      Files.setOwner(
          home,
          home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
    }
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        "heaplab",
        "-A",
        "trust",
        "-E",
        "UTF8",
        "--no-locale",
        "--no-sync");
    resume();
  }

  /** Skips the calling test if this machine has no PostgreSQL. */
  public static Postgres start() throws IOException {
    File[] debian =
        Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
    Optional<Path> binaries =
        Stream.concat(
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator)).map(Path::of),
                Arrays.stream(debian).map(version -> version.toPath().resolve("bin")))
            .filter(directory -> Files.isExecutable(directory.resolve("initdb")))
            .findFirst();
    if (binaries.isEmpty()) {
      System.err.println("Skipping a test that needs PostgreSQL: initdb is not installed");
    }
    assumeTrue(binaries.isPresent(), "PostgreSQL's initdb is not installed");
    return new Postgres(binaries.get());
  }

  /** The service's settings for this database. */
  public List<String> settings() {
    return List.of(
        "spring.datasource.url=jdbc:postgresql://127.0.0.1:" + port + "/postgres",
        "spring.datasource.username=heaplab");
  }

  /** Stops the server as a crash would. */
  public void crash() throws IOException {
    run("pg_ctl", "-D", "data", "-m", "immediate", "stop");
  }

  /** Starts it again at the same address. */
  public void resume() throws IOException {
    run(
        "pg_ctl",
        "-D",
        "data",
        "-l",
        "server.log",
        "-o",
        "-p " + port + " -h 127.0.0.1 -k ''",
        "start");
  }

  private void run(String program, String... arguments) throws IOException {
    // PostgreSQL refuses to run as root.
    List<String> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
    command.add(binaries.resolve(program).toString());
    command.addAll(List.of(arguments));
    Path output = home.resolve(program + ".out");
    Process process =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    assertThat(process.onExit().join().exitValue()).as(Files.readString(output)).isZero();
  }

  @Override
  public void close() throws IOException {
    if (Files.exists(home.resolve("data/postmaster.pid"))) {
      crash();
    }
    FileSystemUtils.deleteRecursively(home);
  }
}
