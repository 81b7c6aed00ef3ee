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
  private boolean started;

  /** Writes the magic at once, so that a file that gets no further reads as cut short. */
  public RecordingWriter(OutputStream file) throws IOException {
    out = new BufferedOutputStream(new CheckedOutputStream(file, checksum));
    out.write(Format.magic());
    number(Format.VERSION);
    out.flush();
  }

  public void header(Header header) throws IOException {
    number(header.jdk());
    code(header.ending());
    number(header.unsampledBytes());
    number(header.skippedBytes());
    number(header.lostSamples());
  }

  /** Returns the index by which samples name the class. */
  public int define(ObjectClass type) throws IOException {
    byte[] name = type.name().getBytes(StandardCharsets.UTF_8);
    int length = Math.min(name.length, Format.MAX_NAME_BYTES);
    number(Format.CLASS);
    code(type.kind());
    number(type.slots());
    number(type.unitBytes());
    number(length);
    out.write(name, 0, length);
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
