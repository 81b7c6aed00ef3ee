package dev.heaplab.input;

import dev.heaplab.settings.Registry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** The registered formats. */
public final class InputFormats {
  private static final Registry<InputFormat> REGISTRY = new Registry<>(InputFormat.class);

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
    try (InputBytes bytes = new InputBytes(path, maxBytes)) {
      InputFormat format = recognise(bytes.head());
      InputFormat.Contents contents = format.describe(bytes);
      return new InputDescription(format, bytes.isGzip(), bytes.position(), contents);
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
