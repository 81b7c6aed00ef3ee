package dev.heaplab.recorder.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** A recording's numbers and bytes, with their offset and checksum. */
final class Decoder {
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private final CRC32 checksum = new CRC32();
  private long bufferOffset;
  private int position;
  private int limit;

  Decoder(InputStream in) {
    this.in = in;
  }

  /** An unsigned LEB128 number, which must lie within the bounds. */
  long number(String what, long least, long most) throws IOException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE - 1; shift += 7) {
      int next = nextByte();
      value |= (long) (next & 0x7f) << shift;
      if (next < 0x80) {
        if (value < least || value > most) {
          throw malformed("%s is %d; it must be %d to %d".formatted(what, value, least, most));
        }
        return value;
      }
    }
    throw malformed(what + " is longer than nine bytes");
  }

  <T> T code(String what, T[] constants) throws IOException {
    return constants[(int) number(what, 0, constants.length - 1)];
  }

  /** UTF-8, after its length. */
  String text(String what, int mostBytes) throws IOException {
    return new String(bytes((int) number(what, 0, mostBytes)), StandardCharsets.UTF_8);
  }

  byte[] bytes(int count) throws IOException {
    byte[] bytes = new byte[count];
    for (int i = 0; i < count; i++) {
      bytes[i] = (byte) nextByte();
    }
    return bytes;
  }

  /** Reads the checksum of all that came before, which must be the last thing in the file. */
  void requireChecksum() throws IOException {
    checksum.update(buffer, 0, position);
    int expected = (int) checksum.getValue();
    int found = 0;
    for (int i = 0; i < Integer.BYTES; i++) {
      found = found << Byte.SIZE | nextByte();
    }
    if (found != expected) {
      throw malformed("the checksum is wrong, so the recording was damaged after it was written");
    }
    if (position < limit || refill()) {
      throw malformed("more bytes follow the end of the recording");
    }
  }

  MalformedRecordingException malformed(String problem) {
    return new MalformedRecordingException(bufferOffset + position, problem);
  }

  private int nextByte() throws IOException {
    if (position == limit && !refill()) {
      throw malformed(
          "the recording is cut short. Either it was not copied whole, or the recorder was"
              + " killed while it wrote the file");
    }
    return buffer[position++] & 0xff;
  }

  private boolean refill() throws IOException {
    checksum.update(buffer, 0, limit);
    bufferOffset += limit;
    position = 0;
    limit = in.readNBytes(buffer, 0, buffer.length);
    return limit > 0;
  }
}
