package dev.heaplab.service.inputs;

import dev.heaplab.input.UnreadableInputException;
import dev.heaplab.service.Settings;
import dev.heaplab.service.storage.DataDirectory;
import dev.heaplab.service.storage.Database;
import dev.heaplab.service.storage.Ids;
import dev.heaplab.service.storage.Outages;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The inputs' bytes. They are files in the data directory. With PostgreSQL they are also kept there
 * in chunks, and the files are only a cache that any instance fills when it first needs one.
 */
@Component
final class InputFiles {
  private static final int CHUNK_BYTES = 4 << 20;
  private static final int SPARE_BYTES = 1 << 20;

  private final JdbcClient sql;
  private final boolean shared;
  private final Path directory;
  private final Path arriving;
  private final Map<String, ReentrantLock> fetches = new ConcurrentHashMap<>();

  InputFiles(JdbcClient sql, Database database, DataDirectory data, Settings settings)
      throws IOException {
    this.sql = sql;
    this.shared = database.isShared();
    // Apart, in case a worker and a server on one machine are given the same data directory.
    this.directory =
        Files.createDirectories(
            data.resolve(settings.role() == Settings.Role.SERVER ? "inputs" : "worker-inputs"));
    this.arriving = directory.resolve("arriving");
    Files.createDirectories(arriving);
  }

  /** Deletes what a crash left half written, which is whatever has not been written to lately. */
  void deleteScratchFilesIdleFor(Duration idle) throws IOException {
    long before = System.currentTimeMillis() - idle.toMillis();
    try (Stream<Path> files = Files.list(arriving)) {
      for (Path file :
          files.filter(scratch -> scratch.toFile().lastModified() <= before).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }

  /** A new place for bytes that are not yet an input. The caller deletes it. */
  Path newScratchFile() {
    return arriving.resolve(Ids.next());
  }

  /** Makes a scratch file the durable content of an input. */
  void keep(Path scratch, String id) throws IOException {
    try {
      if (shared) {
        saveChunks(scratch, id);
      }
      install(scratch, id);
    } catch (IOException | RuntimeException failure) {
      // Or the part that was written would keep a full disk full.
      Outages.skipDuring(() -> deleteChunks(id));
      throw failure;
    }
  }

  private void saveChunks(Path scratch, String id) throws IOException {
    try (InputStream content = Files.newInputStream(scratch)) {
      long chunks = Math.ceilDiv(Files.size(scratch), CHUNK_BYTES);
      for (int ordinal = 0; ordinal < chunks; ordinal++) {
        byte[] chunk = content.readNBytes(CHUNK_BYTES);
        sql.sql("insert into input_chunks values (?, ?, ?)").params(id, ordinal, chunk).update();
      }
    }
  }

  private void install(Path scratch, String id) throws IOException {
    try (FileChannel file = FileChannel.open(scratch, StandardOpenOption.WRITE)) {
      file.force(true);
    }
    Files.move(scratch, directory.resolve(id), StandardCopyOption.ATOMIC_MOVE);
  }

  /**
   * The input as a local file. Fetching it gives way to {@code stopped}, and outlasts an outage.
   *
   * @throws IOException if the copy cannot be written
   */
  Path local(Input input, BooleanSupplier stopped) throws IOException {
    Path file = directory.resolve(input.id());
    ReentrantLock fetching = fetches.computeIfAbsent(input.id(), _ -> new ReentrantLock());
    fetching.lock();
    try {
      if (!Files.exists(file)) {
        if (!shared) {
          throw lost(input);
        }
        fetch(input, stopped);
      }
      return file;
    } finally {
      fetching.unlock();
    }
  }

  private void fetch(Input input, BooleanSupplier stopped) throws IOException {
    Path scratch = newScratchFile();
    try {
      try (OutputStream copy = Files.newOutputStream(scratch)) {
        for (int ordinal = 0; (long) ordinal * CHUNK_BYTES < input.bytes(); ordinal++) {
          if (stopped.getAsBoolean()) {
            throw new CancellationException();
          }
          copy.write(chunk(input, ordinal, stopped));
        }
      }
      install(scratch, input.id());
    } finally {
      Files.deleteIfExists(scratch);
    }
  }

  private byte[] chunk(Input input, int ordinal, BooleanSupplier stopped) {
    return Outages.outlast(
            stopped,
            () ->
                sql.sql("select content from input_chunks where input_id = ? and ordinal = ?")
                    .params(input.id(), ordinal)
                    .query((row, _) -> row.getBytes(1))
                    .optional())
        .orElseThrow(() -> lost(input));
  }

  private static UnreadableInputException lost(Input input) {
    return new UnreadableInputException(new NoSuchFileException(input.name()));
  }

  /** Whether a copy of this size would fit now. Only a write shows a quota or a read-only mount. */
  boolean canWrite(long bytes) {
    try {
      Files.createDirectories(arriving);
      try (OutputStream trial =
          Files.newOutputStream(
              newScratchFile(),
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.DELETE_ON_CLOSE)) {
        trial.write(new byte[SPARE_BYTES]);
        return Files.getFileStore(directory).getUsableSpace() >= bytes;
      }
    } catch (IOException _) {
      return false;
    }
  }

  void deleteChunks(String id) {
    sql.sql("delete from input_chunks where input_id = ?").param(id).update();
  }

  /** Deletes this instance's copy. */
  void evict(String id) throws IOException {
    fetches.remove(id);
    Files.deleteIfExists(directory.resolve(id));
  }

  /** The ids of this instance's copies. */
  List<String> localIds() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.matches(Ids.FORM))
          .toList();
    }
  }

  /** Deletes the chunks of an upload or deletion that a crash cut short. */
  void deleteOrphanChunks() {
    sql.sql("delete from input_chunks where input_id not in (select id from inputs)").update();
  }
}
