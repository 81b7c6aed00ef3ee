package dev.heaplab.recorder.journal;

import dev.heaplab.recorder.format.ObjectClass;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The agent's end of the journal. */
@SuppressWarnings("EnumOrdinal") // both ends are of one build
public final class JournalWriter {
  /** Most samples die while they are still here, and so cost no write of their own. */
  private static final int BUFFERED_ENTRIES = 4096;

  private final Path directory;
  private final RandomAccessFile samples;
  private final DataOutputStream notes;
  private final ByteBuffer buffered = ByteBuffer.allocate(BUFFERED_ENTRIES * Layout.ENTRY_BYTES);
  private final ByteBuffer scratch = ByteBuffer.allocate(Layout.STATUS_BYTES);
  private @Nullable DataOutputStream looks;
  private long written;

  public JournalWriter(Path directory, Identity identity) throws IOException {
    this.directory = directory;
    samples = new RandomAccessFile(directory.resolve(Layout.SAMPLES).toFile(), "rw");
    notes = create(Layout.NOTES);
    notes.writeByte(Layout.IDENTITY_NOTE);
    notes.writeUTF(identity.program());
    notes.writeInt(identity.jdk());
    notes.writeLong(identity.jvm().memoryBytes());
    notes.writeInt(identity.jvm().processors());
    notes.writeUTF(identity.jvm().flags());
    notes.writeLong(identity.jvm().metaspaceBytes());
    publish(Status.NONE);
  }

  private DataOutputStream create(String name) throws IOException {
    return new DataOutputStream(
        new BufferedOutputStream(new FileOutputStream(directory.resolve(name).toFile())));
  }

  public void recordStores() throws IOException {
    looks = create(Layout.LOOKS);
  }

  public void note(Look look) throws IOException {
    look.write(Objects.requireNonNull(looks));
  }

  public void note(Progress progress) throws IOException {
    notes.writeByte(Layout.PROGRESS_NOTE);
    notes.writeLong(progress.clock());
    notes.writeLong(progress.mutatorMicros());
    notes.writeLong(progress.metaspaceBytes());
  }

  public void noteSoftlyHeld(long sample) throws IOException {
    notes.writeByte(Layout.SOFTLY_HELD_NOTE);
    notes.writeLong(sample);
  }

  public void noteExplicitCollection(long clock) throws IOException {
    notes.writeByte(Layout.EXPLICIT_COLLECTION_NOTE);
    notes.writeLong(clock);
  }

  /** Classes are numbered in the order of these calls. */
  public void define(ObjectClass type) throws IOException {
    notes.writeByte(Layout.CLASS_NOTE);
    notes.writeUTF(type.name());
    notes.writeByte(type.kind().ordinal());
    notes.writeInt(type.slots());
    notes.writeInt(type.unitBytes());
  }

  public void note(FullCollection collection) throws IOException {
    notes.writeByte(Layout.FULL_COLLECTION_NOTE);
    notes.writeLong(collection.clock());
    notes.writeLong(collection.liveBytes());
  }

  /** Returns the sample's number. */
  public long born(int classIndex, long sizeBytes, int intervalBytes) throws IOException {
    if (!buffered.hasRemaining()) {
      flush();
    }
    int at = buffered.position();
    buffered.putInt(at, classIndex).putInt(at + 4, intervalBytes).putLong(at + 8, sizeBytes);
    putDeath(buffered, at + Layout.BIRTH_BYTES, 0, Layout.OPEN, Observation.NEVER);
    buffered.position(at + Layout.ENTRY_BYTES);
    return written + at / Layout.ENTRY_BYTES;
  }

  /** See {@link Observation}. */
  public void close(long sample, int proofs, long alive, long dead) throws IOException {
    if (sample >= written) {
      int at = (int) (sample - written) * Layout.ENTRY_BYTES;
      putDeath(buffered, at + Layout.BIRTH_BYTES, proofs, alive, dead);
    } else {
      putDeath(scratch, 0, proofs, alive, dead);
      samples.seek(Layout.STATUS_BYTES + sample * Layout.ENTRY_BYTES + Layout.BIRTH_BYTES);
      samples.write(scratch.array(), 0, Layout.DEATH_BYTES);
    }
  }

  private static void putDeath(ByteBuffer to, int at, int proofs, long alive, long dead) {
    to.put(at, (byte) Math.min(2, proofs)).putLong(at + 1, alive).putLong(at + 9, dead);
  }

  /** Writes out everything up to the status's clock, and then the status. */
  public void publish(Status status) throws IOException {
    flush();
    overwrite(status);
  }

  /** Takes no new room, and so works on a disk that is full. */
  public void overwrite(Status status) throws IOException {
    scratch.clear().putLong(status.phase().ordinal()).putLong(status.clock());
    scratch.putLong(status.start()).putLong(status.liveBytes());
    scratch.putLong(status.unsampledBytes()).putLong(status.lostSamples());
    samples.seek(0);
    samples.write(scratch.array());
  }

  private void flush() throws IOException {
    notes.flush();
    if (looks != null) {
      looks.flush();
    }
    samples.seek(Layout.STATUS_BYTES + written * Layout.ENTRY_BYTES);
    samples.write(buffered.array(), 0, buffered.position());
    written += buffered.position() / Layout.ENTRY_BYTES;
    buffered.clear();
  }
}
