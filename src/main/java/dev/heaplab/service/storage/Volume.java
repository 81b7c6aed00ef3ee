package dev.heaplab.service.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * The file system under the data directory. Deleting from SQLite needs room for its log, so the
 * service leaves some free, and keeps a ballast file to give up if something else takes that.
 */
@Component("diskSpaceHealthIndicator")
final class Volume implements HealthIndicator {
  private static final Logger LOG = LoggerFactory.getLogger(Volume.class);
  private static final long HEADROOM_BYTES = 16 << 20;
  private static final int BALLAST_BYTES = 8 << 20;

  private final FileStore store;
  private final Path ballast;
  private final JdbcClient sql;
  private final boolean holdsDatabase;

  Volume(DataDirectory directory, Database database, JdbcClient sql) throws IOException {
    this.sql = sql;
    store = Files.getFileStore(directory.resolve("."));
    ballast = directory.resolve("ballast");
    holdsDatabase = !database.isShared();
  }

  boolean hasRoomForFile(long bytes) {
    return bytes <= usableBytes() - HEADROOM_BYTES;
  }

  /** SQLite's file never shrinks, but uses the pages of what was deleted again. */
  boolean hasRoomForRows(long bytes) {
    // They are written twice: to the log, and then to the database.
    return !holdsDatabase
        || hasRoomForFile(2 * bytes)
        || (bytes <= usableBytes() - BALLAST_BYTES / 2
            && bytes + BALLAST_BYTES / 8 <= freePageBytes());
  }

  private long freePageBytes() {
    return sql.sql("select freelist_count * page_size from pragma_freelist_count, pragma_page_size")
        .query(Long.class)
        .single();
  }

  private long usableBytes() {
    try {
      return store.getUsableSpace();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Scheduled(fixedDelay = 1000)
  synchronized void trimBallast() {
    try {
      if (usableBytes() < BALLAST_BYTES / 2) {
        Files.deleteIfExists(ballast);
      } else if (holdsDatabase && !Files.exists(ballast) && hasRoomForFile(2L * BALLAST_BYTES)) {
        // Random, or a file system that compresses would set nothing aside.
        byte[] filling = new byte[BALLAST_BYTES];
        ThreadLocalRandom.current().nextBytes(filling);
        Files.write(ballast, filling);
      }
    } catch (IOException failure) {
      LOG.warn("Could not change {}: {}", ballast, failure.toString());
    }
  }

  @Override
  public Health health() {
    // With less, even a small upload or job is about to be refused.
    boolean full = !hasRoomForFile(BALLAST_BYTES / 8);
    return (full ? Health.down() : Health.up()).withDetail("free", usableBytes()).build();
  }
}
