package dev.heaplab.input;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Files as the service would hand them to a workload. */
public final class Uploads {
  private Uploads() {}

  public static InputFile of(Path folder, byte[] content) throws IOException {
    Path path = Files.write(folder.resolve("input"), content);
    return new InputFile(path, InputFormats.describe(path, Long.MAX_VALUE));
  }

  public static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  /**
   * A copy with a few bytes replaced by others of the file or by any, and now and then cut short.
   */
  public static byte[] damage(byte[] content, Random random) {
    byte[] copy =
        Arrays.copyOf(
            content, random.nextInt(8) == 0 ? 1 + random.nextInt(content.length) : content.length);
    for (int i = random.nextInt(3); i >= 0; i--) {
      copy[random.nextInt(copy.length)] =
          random.nextBoolean()
              ? content[random.nextInt(content.length)]
              : (byte) random.nextInt(256);
    }
    return copy;
  }
}
