package dev.heaplab.recorder.format;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * Writes a recording: the header, the samples that were live at the start, {@link #start}, the
 * others in order of birth, and {@link #end}.
 */
public final class RecordingWriter {
  private final CRC32 checksum = new CRC32();
  private final OutputStream out;
  private final List<ObjectClass> classes = new ArrayList<>();
  private int intervalBytes;
  private long clock;
  private long watched;
  private boolean started;

  public RecordingWriter(OutputStream file) throws IOException {
    out = new BufferedOutputStream(new CheckedOutputStream(file, checksum));
    out.write(Format.magic());
    number(Format.VERSION);
  }

  public void header(Header header) throws IOException {
    number(header.jdk());
    code(header.ending());
    number(header.unsampledBytes());
    number(header.skippedBytes());
    number(header.lostSamples());
  }

  public void jvm(RecordedJvm jvm) throws IOException {
    number(Format.JVM);
    number(jvm.memoryBytes());
    number(jvm.processors());
    number(jvm.metaspaceBytes());
    text(jvm.flags(), Format.MAX_FLAGS_BYTES);
  }

  /** Returns the index by which samples name the class. */
  public int define(ObjectClass type) throws IOException {

    number(Format.CLASS);
    code(type.kind());
    number(type.slots());
    number(type.unitBytes());
    text(type.name(), Format.MAX_NAME_BYTES);
    classes.add(type);
    return classes.size() - 1;
  }

  /** Sets the mean distance between the samples that follow. */
  public void interval(int bytes) throws IOException {
    if (bytes != intervalBytes) {
      intervalBytes = bytes;
      number(Format.INTERVAL);
      number(bytes);
    }
  }

  /** Starts the clock. */
  public void start() throws IOException {
    started = true;
    number(Format.START);
  }

  /** The program called {@code System.gc()}. */
  public void explicitCollection() throws IOException {
    number(Format.EXPLICIT_COLLECTION);
  }

  /** Nothing refers to the next sample that is {@link Fate#IN_CHAIN}. */
  public void newChain() throws IOException {
    number(Format.NEW_CHAIN);
  }

  /** Nothing refers to the next sample that is {@link Fate#IN_LIST}. */
  public void newList() throws IOException {
    number(Format.NEW_LIST);
  }

  /**
   * Adds a sample that is born now.
   *
   * @param sizeBytes before padding
   * @param death on the clock, if the fate has a lifetime
   */
  @SuppressWarnings("EnumOrdinal") // the order is the format's
  public void sample(int classIndex, long sizeBytes, Fate fate, long death) throws IOException {
    number(Format.FIRST_SAMPLE + (long) classIndex * Format.FATES + fate.ordinal());
    if (!classes.get(classIndex).hasFixedSize()) {
      number(sizeBytes);
    }
    if (fate.hasLifetime()) {
      // Each is rounded alone, so that samples which die together still do.
      long units = (death >> Format.LIFETIME_UNIT_SHIFT) - (clock >> Format.LIFETIME_UNIT_SHIFT);
      number(Math.max(0, units));
    }
    if (started) {
      clock += Format.weight(sizeBytes, intervalBytes);
    }
  }

  /**
   * How far the program had got by now.
   *
   * @param mutatorMicros its time since the start, without pauses and without the recorder's work
   * @param metaspaceBytes committed for class metadata
   */
  public void progress(long mutatorMicros, long metaspaceBytes) throws IOException {
    number(Format.PROGRESS);
    number(mutatorMicros);
    number(metaspaceBytes >> 10);
  }

  /**
   * Takes the sampling error out of the live size at a time when it was measured. Of the samples
   * that follow, those which are alive then stand for this many 1024ths of their weight.
   */
  public void correct(long measuredAt, int factor) throws IOException {
    number(Format.CORRECTION);
    // Rounded as deaths are, so that none falls on the other side of it.
    number(measuredAt >> Format.LIFETIME_UNIT_SHIFT);
    number(factor);
  }

  /** Only soft references hold the next sample, so a JVM that is short of room frees it. */
  public void softlyHeld() throws IOException {
    number(Format.SOFT);
  }

  /** Says that stores are recorded, and from now on in so many blocks of each window. */
  public void window(int blocks) throws IOException {
    number(Format.WINDOW);
    number(blocks);
  }

  /** The next sample takes stores, the first of them at its birth. Such samples count from 0. */
  public void watched(Stores atBirth) throws IOException {
    number(Format.WATCHED);
    stores(atBirth);
    watched++;
  }

  /** Stores that have fallen, by now, in one of the windows of a watched sample. */
  public void stores(long watchedSample, int part, Stores stores) throws IOException {
    number(Format.STORES);
    number(watched - watchedSample);
    number(part);
    stores(stores);
  }

  /** The estimate, for the whole run, of the cards of 512 bytes that stores dirtied. */
  public void dirtyCards(long count) throws IOException {
    number(Format.DIRTY_CARDS);
    number(count);
  }

  /** The estimate, for the whole run, of the stores of young objects into those of one class. */
  public void oldToYoung(int classIndex, long stores) throws IOException {
    number(Format.OLD_TO_YOUNG);
    number(classIndex);
    number(stores);
  }

  private void stores(Stores stores) throws IOException {
    number(stores.size());
    for (int i = 0; i < stores.size(); i++) {
      number(stores.get(i));
    }
  }

  private void text(String text, int mostBytes) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    int length = Math.min(bytes.length, mostBytes);
    number(length);
    out.write(bytes, 0, length);
  }

  /** The bytes allocated since the start. */
  public long clock() {
    return clock;
  }

  public void end() throws IOException {
    number(Format.END);
    out.flush();
    out.write(ByteBuffer.allocate(Integer.BYTES).putInt((int) checksum.getValue()).array());
    out.flush();
  }

  @SuppressWarnings("EnumOrdinal") // the order is the format's
  private void code(Enum<?> constant) throws IOException {
    number(constant.ordinal());
  }

  /** Unsigned LEB128. */
  private void number(long value) throws IOException {
    long rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
  }
}
