package dev.heaplab.service;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.FileSystemUtils;

/** The service in this JVM, on a free loopback port and with a data directory of its own. */
public final class LocalService implements AutoCloseable {
  private static LocalService shared;

  private final Path dataDir;
  private final ConfigurableApplicationContext context;

  /** Settings are written as {@code name=value}. */
  public LocalService(String... settings) {
    this(newDataDir(), settings);
  }

  /** On a data directory that may have contents, which it deletes when it is closed. */
  public LocalService(Path dataDir, String... settings) {
    this.dataDir = dataDir;
    Map<String, String> byName = new HashMap<>();
    Stream.concat(
            Stream.of("server.port=0", "heaplab.data-dir=" + dataDir, "logging.level.root=warn"),
            Stream.of(settings))
        .forEach(setting -> byName.put(setting.split("=")[0], "--" + setting));
    context =
        SpringApplication.run(HeapLabApplication.class, byName.values().toArray(String[]::new));
  }

  public LocalService(List<String> settings, String... more) {
    this(Stream.concat(settings.stream(), Stream.of(more)).toArray(String[]::new));
  }

  private static Path newDataDir() {
    try {
      return Files.createTempDirectory(Path.of("target"), "heaplab-data");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /**
   * One service for every test that is content with two workers and no token. It ends with the JVM.
   */
  public static synchronized LocalService shared() {
    return shared != null ? shared : share(List.of());
  }

  /** Starts a service on this database, and makes it the shared one. */
  public static synchronized LocalService share(List<String> database) {
    shared = new LocalService(database, "heaplab.workers=2", "heaplab.memory-budget=2g");
    return shared;
  }

  public int port() {
    return context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
  }

  public Api api() {
    return new Api(port());
  }

  public Path dataDir() {
    return dataDir;
  }

  public <T> T bean(String name, Class<T> type) {
    return context.getBean(name, type);
  }

  @Override
  public void close() throws IOException {
    context.close();
    FileSystemUtils.deleteRecursively(dataDir);
  }
}
