package dev.heaplab.service.api;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Measures a value's JSON without holding it. */
public final class JsonSize extends OutputStream {
  private final ByteArrayOutputStream head = new ByteArrayOutputStream();
  private final int headBytes;
  private long bytes;

  private JsonSize(int headBytes) {
    this.headBytes = headBytes;
  }

  public static long of(@Nullable Object value) {
    return keeping(0, value).bytes;
  }

  /** Also keeps the first so many bytes. */
  public static JsonSize keeping(int headBytes, @Nullable Object value) {
    JsonSize size = new JsonSize(headBytes);
    Json.write(value, size);
    return size;
  }

  public long bytes() {
    return bytes;
  }

  public String head() {
    return head.toString(StandardCharsets.UTF_8);
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] block, int from, int length) {
    head.write(block, from, Math.min(length, headBytes - head.size()));
    bytes += length;
  }
}
