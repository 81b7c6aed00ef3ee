package dev.heaplab.input;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** An upload's bytes, decompressed if they are gzip, counted, and cut off at a limit. */
public final class InputBytes extends InputStream {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};

  private final long maxBytes;
  private final boolean gzip;
  private final InputStream file;
  private final InputStream content;
  private long position;

  InputBytes(Path path, long maxBytes) throws IOException {
    this.maxBytes = maxBytes;
    file = new BufferedInputStream(Files.newInputStream(path));
    try {
      gzip = startsWith(peek(file, GZIP_MAGIC.length), GZIP_MAGIC);
      content = gzip ? new BufferedInputStream(new GZIPInputStream(file, BUFFER_BYTES)) : file;
    } catch (IOException e) {
      file.close();
      throw explain(e);
    }
  }

  boolean isGzip() {
    return gzip;
  }

  /** The bytes read so far. */
  public long position() {
    return position;
  }

  /** The first bytes of the content, which stay unread. */
  byte[] head() throws IOException {
    try {
      return peek(content, InputFormat.HEAD_BYTES);
    } catch (IOException e) {
      throw explain(e);
    }
  }

  private static byte[] peek(InputStream stream, int count) throws IOException {
    stream.mark(count);
    byte[] first = stream.readNBytes(count);
    stream.reset();
    return first;
  }

  public static boolean startsWith(byte[] head, byte[] magic) {
    return Arrays.equals(Arrays.copyOf(head, magic.length), magic);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count;
    try {
      count = content.read(buffer, offset, length);
    } catch (IOException e) {
      throw explain(e);
    }
    position += Math.max(0, count);
    if (position > maxBytes) {
      throw new InputTooLargeException(
          "the input holds more than the " + maxBytes + " bytes allowed once decompressed");
    }
    return count;
  }

  /** Seeks in a plain file. */
  @Override
  public long skip(long count) throws IOException {
    long skipped = gzip ? super.skip(count) : content.skip(count);
    position += gzip ? 0 : skipped;
    return skipped;
  }

  private IOException explain(IOException e) {
    return switch (e) {
      case EOFException _ ->
          new MalformedInputException(
              "the gzip stream is cut short after offset " + position + " of its content");
      case ZipException _ ->
          new MalformedInputException(
              "the gzip stream is damaged after offset "
                  + position
                  + " of its content: "
                  + e.getMessage());
      default -> e;
    };
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
