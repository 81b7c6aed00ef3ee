package dev.heaplab.service.storage;

import dev.heaplab.service.Settings;
import dev.heaplab.settings.InvalidSettingException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.springframework.stereotype.Component;

/** The directory that holds inputs and, unless PostgreSQL is used, the database. */
@Component
public final class DataDirectory implements AutoCloseable {
  private final Path root;
  private final FileChannel lock;

  DataDirectory(Settings settings) throws IOException {
    root = Files.createDirectories(Path.of(settings.dataDir())).toAbsolutePath();
    lock =
        FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    // A second server would take the first one's running jobs for interrupted ones.
    if (settings.role() == Settings.Role.SERVER && lock.tryLock() == null) {
      lock.close();
      throw new InvalidSettingException(
          "heaplab.data-dir",
          "is " + root + ", which another HeapLab server is using; give each its own");
    }
  }

  public Path resolve(String name) {
    return root.resolve(name);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
