package dev.heaplab.input;

import dev.heaplab.settings.Registry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The registered formats. */
public final class InputFormats {
  private static final Registry<InputFormat> REGISTRY = new Registry<>(InputFormat.class);

  private static final long MAX_PREAMBLE_BYTES = 16 << 20;

  private InputFormats() {}

  public static InputFormat named(String kind) {
    return REGISTRY.named("kind", kind);
  }

  /**
   * Reads a whole file, plain or gzip, in the format that its content shows.
   *
   * @throws MalformedInputException if it is in none, or is damaged
   * @throws InputTooLargeException as soon as it has given more than {@code maxBytes}
   */
  public static InputDescription describe(Path path, long maxBytes) throws IOException {
    InputFormat format;
    try (InputBytes bytes = new InputBytes(path, maxBytes)) {
      format = recognise(bytes.head());
    }
    try {
      return describe(format, path, maxBytes);
    } catch (MalformedInputException malformed) {
      InputFormat hidden =
          format.equals(REGISTRY.all().getLast()) ? lookFurther(path, maxBytes) : null;
      if (hidden == null) {
        throw malformed;
      }
      return describe(hidden, path, maxBytes);
    }
  }

  private static InputDescription describe(InputFormat format, Path path, long maxBytes)
      throws IOException {
    try (InputBytes bytes = new InputBytes(path, maxBytes)) {
      InputFormat.Contents contents = format.describe(bytes);
      return new InputDescription(format, bytes.isGzip(), bytes.position(), contents);
    }
  }

  /** For a file that the last format took for want of another: a log may follow other output. */
  private static @Nullable InputFormat lookFurther(Path path, long maxBytes) throws IOException {
    try (InputBytes bytes = new InputBytes(path, maxBytes)) {
      while (bytes.position() + InputFormat.HEAD_BYTES <= Math.min(maxBytes, MAX_PREAMBLE_BYTES)) {
        byte[] block = bytes.readNBytes(InputFormat.HEAD_BYTES);
        if (block.length == 0) {
          break;
        }
        InputFormat format = recognise(block);
        if (!format.equals(REGISTRY.all().getLast())) {
          return format;
        }
      }
      return null;
    }
  }

  private static InputFormat recognise(byte[] head) throws MalformedInputException {
    String nouns = REGISTRY.all().stream().map(InputFormat::noun).collect(Collectors.joining(", "));
    if (head.length == 0) {
      throw new MalformedInputException("it is empty, but must be one of: " + nouns);
    }
    return REGISTRY.all().stream()
        .filter(format -> format.recognises(head))
        .findFirst()
        .orElseThrow(() -> new MalformedInputException("line 1 does not begin any of: " + nouns));
  }
}
