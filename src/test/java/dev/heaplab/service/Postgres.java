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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.FileSystemUtils;

/** A real PostgreSQL on loopback, for one test. */
public final class Postgres implements AutoCloseable {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Path binaries;
  private final Path home;
  private final int port;

  private Postgres(Path binaries) throws IOException {
    this.binaries = binaries;
    home = own(Files.createTempDirectory("heaplab-postgres"));
    port = freePort();
  }

  private static Path own(Path path) throws IOException {
    return ROOT
        ? Files.setOwner(
            path,
            path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"))
        : path;
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  /** Skips the calling test if this machine has no PostgreSQL. */
  public static Postgres start() throws IOException {
    return new Postgres(findBinaries()).create();
  }

  /** With its tables on this disk. Its log is elsewhere, since it cannot go on without that. */
  public static Postgres startOn(SmallDisk disk) throws IOException {
    Postgres database = new Postgres(findBinaries());
    Files.createSymbolicLink(
        database.home.resolve("data"), own(Files.createDirectory(disk.path().resolve("data"))));
    return database.create();
  }

  private Postgres create() throws IOException {
    run(
        "initdb",
        "-D",
        "data",
        "-X",
        home.resolve("wal").toString(),
        "-U",
        "heaplab",
        "-A",
        "trust",
        "-E",
        "UTF8",
        "--no-locale",
        "--no-sync");
    resume();
    return this;
  }

  private static Path findBinaries() throws IOException {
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
    // PATH may have links to only some of its programs.
    return binaries.get().resolve("initdb").toRealPath().getParent();
  }

  public int port() {
    return port;
  }

  /** The service's settings for this database. */
  public List<String> settings() {
    return settings(port);
  }

  /** For a database that is reached at one of these ports. */
  public static List<String> settings(int... ports) {
    return List.of("spring.datasource.url=" + url(ports), "spring.datasource.username=heaplab");
  }

  public static String url(int... ports) {
    return IntStream.of(ports)
        .mapToObj(each -> "127.0.0.1:" + each)
        .collect(Collectors.joining(",", "jdbc:postgresql://", "/postgres"));
  }

  /** Each statement has a connection of its own. */
  public JdbcClient sql() {
    return JdbcClient.create(new DriverManagerDataSource(url(port), "heaplab", ""));
  }

  /** For the sessions that are open too, as when a failover fences the former primary. */
  public void setReadOnly(boolean on) {
    sql().sql("alter system set default_transaction_read_only = " + on).update();
    sql().sql("select pg_reload_conf()").query().singleValue();
    Api.eventually(
        () ->
            sql()
                .sql("show transaction_read_only")
                .query(String.class)
                .single()
                .equals(on ? "on" : "off"));
  }

  /** Starts a standby that follows this server. */
  public Postgres standby() throws IOException {
    Postgres standby = new Postgres(binaries);
    standby.run(
        "pg_basebackup",
        "-D",
        "data",
        "-h",
        "127.0.0.1",
        "-p",
        "" + port,
        "-U",
        "heaplab",
        "-R",
        "--checkpoint=fast",
        "--no-sync");
    standby.resume();
    return standby;
  }

  public void promote() throws IOException {
    run("pg_ctl", "-D", "data", "promote");
  }

  /** Starts a PgBouncer that pools by transaction, and gives its port. It ends with this server. */
  public int startPgBouncer() throws IOException {
    Path program = Path.of("/usr/sbin/pgbouncer");
    assumeTrue(Files.isExecutable(program), "PgBouncer is not installed");
    int listening = freePort();
    own(Files.writeString(home.resolve("users.txt"), "\"heaplab\" \"\"\n"));
    own(
        Files.writeString(
            home.resolve("pgbouncer.ini"),
            """
            [databases]
            postgres = host=127.0.0.1 port=%d
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = trust
            auth_file = users.txt
            pool_mode = transaction
            default_pool_size = 3
            server_round_robin = 1
            logfile = pgbouncer.log
            pidfile = pgbouncer.pid
            """
                .formatted(port, listening)));
    run(program.toString(), "-d", "pgbouncer.ini");
    Api.eventually(() -> Files.exists(home.resolve("pgbouncer.pid")));
    return listening;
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
    Path output = home.resolve(Path.of(program).getFileName() + ".out");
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
    Path pooler = home.resolve("pgbouncer.pid");
    if (Files.exists(pooler)) {
      ProcessHandle.of(Long.parseLong(Files.readString(pooler).strip()))
          .ifPresent(ProcessHandle::destroyForcibly);
    }
    if (Files.exists(home.resolve("data/postmaster.pid"))) {
      crash();
    }
    FileSystemUtils.deleteRecursively(home);
  }
}
