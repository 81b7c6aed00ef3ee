package dev.heaplab.recorder.journal;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The launcher's end of one JVM's journal. */
@SuppressWarnings("EnumOrdinal") // both ends are of one build
public record Journal(Path directory) {
  /** Work on each sample. */
  public interface Visitor {
    void visit(Observation sample) throws IOException;
  }

  /** The looks at the windows, in order of time. */
  public static final class Looks implements Closeable {
    private final DataInputStream in;
    private final Notes notes;
    private final long end;

    private Looks(DataInputStream in, Notes notes, long end) {
      this.in = in;
      this.notes = notes;
      this.end = end;
    }

    /** Returns whether there was another to read. */
    public boolean next(Look look) throws IOException {
      try {
        look.read(in);
      } catch (EOFException e) {
        return false;
      }
      // After a halt there may be looks that are later than the notes.
      if (look.clock > end || !notes.hasClass(look.classIndex)) {
        return false;
      }
      look.classIndex = notes.classIndex(look.classIndex);
      return true;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  /** Makes the calling JVM's journal, among those of the others. */
  public static Path createIn(Path parent) throws IOException {
    // The time keeps apart two JVMs that get the same process id.
    return Files.createDirectory(
        parent.resolve(ProcessHandle.current().pid() + "-" + Math.abs(System.nanoTime())));
  }

  public static List<Journal> allIn(Path parent) throws IOException {
    try (Stream<Path> entries = Files.list(parent)) {
      return entries.filter(Files::isDirectory).sorted().map(Journal::new).toList();
    }
  }

  /** Deletes the journals, and all that lies beside them. */
  public static void deleteAllIn(Path parent) throws IOException {
    try (Stream<Path> entries = Files.walk(parent)) {
      for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(entry);
      }
    }
  }

  public long pid() {
    return Long.parseLong(directory.getFileName().toString().replaceFirst("-.*", ""));
  }

  public Status status() throws IOException {
    Path file = directory.resolve(Layout.SAMPLES);
    if (!Files.exists(file) || Files.size(file) < Layout.STATUS_BYTES) {
      return Status.NONE;
    }
    try (DataInputStream in = open(Layout.SAMPLES)) {
      Status.Phase phase = Status.Phase.values()[(int) in.readLong()];
      return new Status(
          phase, in.readLong(), in.readLong(), in.readLong(), in.readLong(), in.readLong());
    }
  }

  public Notes notes() throws IOException {
    try (DataInputStream in = open(Layout.NOTES)) {
      return new Notes(in);
    }
  }

  public boolean hasStores() {
    return Files.exists(directory.resolve(Layout.LOOKS));
  }

  /** Those up to this time; none if stores were not recorded. */
  public Looks looks(Notes notes, long end) throws IOException {
    return new Looks(
        hasStores() ? open(Layout.LOOKS) : new DataInputStream(InputStream.nullInputStream()),
        notes,
        end);
  }

  /** Streams the samples that were born before this time. */
  public void forEachSample(Notes notes, long end, Visitor visitor) throws IOException {
    try (DataInputStream in = open(Layout.SAMPLES)) {
      in.skipNBytes(Layout.STATUS_BYTES);
      ByteBuffer entry = ByteBuffer.allocate(Layout.ENTRY_BYTES);
      for (long clock = 0, number = 0; clock < end; number++) {
        in.readFully(entry.clear().array());
        int classIndex = notes.classIndex(entry.getInt());
        int intervalBytes = entry.getInt();
        long sizeBytes = entry.getLong();
        int proofs = entry.get();
        long written = entry.getLong();
        // Only a halt leaves samples open.
        long alive = written == Layout.OPEN ? end : written;
        Observation sample =
            new Observation(
                number,
                classIndex,
                sizeBytes,
                intervalBytes,
                clock,
                proofs,
                alive,
                entry.getLong());
        visitor.visit(sample);
        clock += sample.weight();
      }
    }
  }

  private DataInputStream open(String name) throws IOException {
    return new DataInputStream(
        new BufferedInputStream(Files.newInputStream(directory.resolve(name))));
  }
}
