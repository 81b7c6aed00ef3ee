package dev.heaplab.hotspot.log.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A stream's lines with their places. A line of any length takes bounded memory. */
public final class LogText {
  /** Of a longer line the end is kept: that is where the JVM appends to a program's output. */
  private static final int MAX_LINE_BYTES = 4096;

  /** Text that is copied from a web page has some. */
  private static final char NO_BREAK_SPACE = '\u00a0';

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int limit;
  private long bufferOffset;
  private long lines;
  private boolean afterReturn;

  public LogText(InputStream in) {
    this(in, 0, 1);
  }

  /** For a stream that stands at the start of a later line. */
  public LogText(InputStream in, long offset, long lineNumber) {
    this.in = in;
    bufferOffset = offset;
    lines = lineNumber - 1;
  }

  /** The next line, or null at the end. */
  public @Nullable LogLine next() throws IOException {
    if (afterReturn && (position < limit || refill(0)) && buffer[position] == '\n') {
      position++;
    }
    int end = position;
    while (true) {
      while (end < limit && buffer[end] != '\n' && buffer[end] != '\r') {
        end++;
      }
      if (end < limit) {
        break;
      }
      int kept = Math.min(end - position, MAX_LINE_BYTES);
      end = kept;
      if (!refill(kept)) {
        break;
      }
    }
    if (position == limit) {
      return null;
    }
    int start = Math.max(position, end - MAX_LINE_BYTES);
    afterReturn = end < limit && buffer[end] == '\r';
    position = Math.min(end + 1, limit);
    return LogLine.of(
        Envelope.open(new String(buffer, start, end - start, StandardCharsets.UTF_8))
            .replace(NO_BREAK_SPACE, ' '),
        ++lines,
        bufferOffset + start);
  }

  /** Moves the buffer's last bytes to its start, and reads on behind them. */
  private boolean refill(int kept) throws IOException {
    System.arraycopy(buffer, limit - kept, buffer, 0, kept);
    bufferOffset += limit - kept;
    position = 0;
    limit = kept + in.readNBytes(buffer, kept, buffer.length - kept);
    return limit > kept;
  }

  public long lines() {
    return lines;
  }
}
