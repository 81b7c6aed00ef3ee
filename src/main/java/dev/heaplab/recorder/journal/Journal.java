package dev.heaplab.recorder.journal;

import dev.heaplab.recorder.format.ObjectClass;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The launcher's end of the journal. */
@SuppressWarnings("EnumOrdinal") // both ends are of one build
public record Journal(Path directory) implements AutoCloseable {
  /** The classes, by index, and the full collections in order. */
  public record Notes(List<ObjectClass> classes, List<FullCollection> fullCollections) {}

  /** Work on each sample. */
  public interface Visitor {
    void visit(Observation sample) throws IOException;
  }

  /** It lies beside the recording, because the temporary directory is often memory. */
  public static Journal beside(Path recording) throws IOException {
    Path parent = recording.toAbsolutePath().getParent();
    return new Journal(Files.createTempDirectory(parent, ".heaplab-journal"));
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
    Notes notes = new Notes(new ArrayList<>(), new ArrayList<>());
    try (DataInputStream in = open(Layout.NOTES)) {
      for (int tag = in.read(); tag >= 0; tag = in.read()) {
        if (tag == Layout.CLASS_NOTE) {
          String name = in.readUTF();
          ObjectClass.Kind kind = ObjectClass.Kind.values()[in.readByte()];
          notes.classes().add(new ObjectClass(name, kind, in.readInt(), in.readInt()));
        } else {
          notes
              .fullCollections()
              .add(new FullCollection(in.readLong(), in.readLong(), in.readBoolean()));
        }
      }
    } catch (EOFException e) {
      // The JVM halted in the middle of a note, which is later than any published sample.
      return notes;
    }
    return notes;
  }

  /** Streams the samples that were born before this time. */
  public void forEachSample(long end, Visitor visitor) throws IOException {
    try (DataInputStream in = open(Layout.SAMPLES)) {
      in.skipNBytes(Layout.STATUS_BYTES);
      ByteBuffer entry = ByteBuffer.allocate(Layout.ENTRY_BYTES);
      for (long clock = 0; clock < end; ) {
        in.readFully(entry.clear().array());
        int classIndex = entry.getInt();
        int intervalBytes = entry.getInt();
        long sizeBytes = entry.getLong();
        int proofs = entry.get();
        long written = entry.getLong();
        // Only a halt leaves samples open.
        long alive = written == Layout.OPEN ? end : written;
        Observation sample =
            new Observation(
                classIndex, sizeBytes, intervalBytes, clock, proofs, alive, entry.getLong());
        visitor.visit(sample);
        clock += sample.weight();
      }
    }
  }

  private DataInputStream open(String name) throws IOException {
    return new DataInputStream(
        new BufferedInputStream(Files.newInputStream(directory.resolve(name))));
  }

  /** Deletes it. */
  @Override
  public void close() throws IOException {
    Files.deleteIfExists(directory.resolve(Layout.SAMPLES));
    Files.deleteIfExists(directory.resolve(Layout.NOTES));
    Files.deleteIfExists(directory);
  }
}
