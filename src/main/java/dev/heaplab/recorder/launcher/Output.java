package dev.heaplab.recorder.launcher;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.journal.Journal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;

/**
 * Where the recording goes. It is written beside its place and then renamed, and it replaces
 * nothing but an earlier recording.
 */
final class Output implements AutoCloseable {
  private final Path given;
  private final Path file;
  private final Path folder;
  private final Path scratch;
  private final Path draft;

  Output(Path given) throws IOException, RefusalException {
    this.given = given;
    file = Files.exists(given) ? given.toRealPath() : given.toAbsolutePath();
    if (!isReplaceable(file)) {
      throw new RefusalException(
          given + " exists and is not a recording, so it stays as it is; give -o another name");
    }
    folder = Objects.requireNonNull(file.getParent());
    if (!Files.isDirectory(folder)) {
      throw new RefusalException("cannot write " + given + ": there is no folder " + folder);
    }
    // Better to hear now than after the run that the folder takes no file.
    Files.delete(Files.createTempFile(folder, ".heaplab", ""));
    scratch = ScratchFolder.create(folder);
    draft = folder.resolve(scratch.getFileName() + ".draft");
  }

  /** An empty file, such as {@code mktemp} makes, has nothing to lose. */
  private static boolean isReplaceable(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return !Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(Format.signature().length);
      return head.length == 0 || Arrays.equals(head, Format.signature());
    }
  }

  /** A folder that lasts until {@link #close}. */
  Path scratch() {
    return scratch;
  }

  OutputStream openDraft() throws IOException {
    // The command may have cleaned the folder away.
    Files.createDirectories(folder);
    return Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
  }

  /**
   * Puts the draft in its place, and returns that.
   *
   * @param failed whether the program did, whose recording then replaces no earlier one
   */
  Path commit(boolean failed) throws IOException {
    boolean taken = !isReplaceable(file) || (failed && Files.exists(file) && Files.size(file) > 0);
    if (!taken) {
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      return given;
    }
    Path other = file;
    for (int number = 2; Files.exists(other, LinkOption.NOFOLLOW_LINKS); number++) {
      other = given.resolveSibling(given.getFileName() + "." + number);
    }
    Files.move(draft, other);
    Console.say(
        (failed ? "the program failed, so " : "the program wrote to it, so ")
            + given
            + " stays as it is, and this recording is "
            + other);
    return other;
  }

  @Override
  public void close() throws IOException {
    Journal.deleteAllIn(scratch);
    Files.deleteIfExists(draft);
  }
}
