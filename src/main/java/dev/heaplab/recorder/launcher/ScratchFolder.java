package dev.heaplab.recorder.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Where the journals and the stub lie while a program runs. Among the user's files a build would
 * check them, or clean them away, and then its later JVMs could not start.
 */
final class ScratchFolder {
  private static final String PREFIX = ".heaplab-journal";
  private static final Set<String> IN_MEMORY = Set.of("tmpfs", "ramfs");

  private ScratchFolder() {}

  /** A new folder in a temporary directory that suits, or else in the one given. */
  static Path create(Path lastChoice) throws IOException {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    for (Path parent : List.of(temporary, Path.of("/var/tmp"))) {
      if (suits(parent)) {
        return Files.createTempDirectory(parent, PREFIX);
      }
    }
    return Files.createTempDirectory(canHoldAgent(lastChoice) ? lastChoice : temporary, PREFIX);
  }

  /** A journal may be large, and the stub cannot be loaded from a mount with {@code noexec}. */
  private static boolean suits(Path parent) {
    try {
      if (!canHoldAgent(parent) || IN_MEMORY.contains(Files.getFileStore(parent).type())) {
        return false;
      }
      Path trial = Files.createTempFile(parent, PREFIX, "");
      boolean runs = trial.toFile().setExecutable(true) && Files.isExecutable(trial);
      Files.delete(trial);
      return runs;
    } catch (IOException e) {
      return false;
    }
  }

  /** A JVM takes an equals sign in the path of its agent for the start of the agent's options. */
  private static boolean canHoldAgent(Path parent) {
    return parent.isAbsolute() && !parent.toString().contains("=");
  }
}
