package dev.heaplab.input;

import dev.heaplab.settings.Registry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;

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
    InputFormat format = recognise(path, maxBytes);
    try (InputBytes bytes = new InputBytes(path, maxBytes)) {
      InputFormat.Contents contents = format.describe(bytes);
      return new InputDescription(format, bytes.isGzip(), bytes.position(), contents);
    }
  }

  /** A log may follow much other output, and a trace its comments. */
  private static InputFormat recognise(Path path, long maxBytes) throws IOException {
    String kinds = REGISTRY.all().stream().map(InputFormat::noun).collect(Collectors.joining(", "));
    try (InputBytes bytes = new InputBytes(path, maxBytes)) {
      byte[] head = bytes.head();
      if (head.length == 0) {
        throw new MalformedInputException("it is empty, but must be one of: " + kinds);
      }
      Optional<String> advice = ForeignFiles.advice(head);
      if (advice.isPresent()) {
        throw new MalformedInputException(advice.get() + ". HeapLab reads: " + kinds);
      }
      for (; head.length > 0 && bytes.position() < MAX_PREAMBLE_BYTES; head = bytes.head()) {
        for (InputFormat format : REGISTRY.all()) {
          if (format.recognises(head)) {
            return format;
          }
        }
        bytes.readNBytes(head.length);
      }
    }
    throw new MalformedInputException(
        "from line 1 on, it is none of the files that HeapLab reads: "
            + kinds
            + ". A recording is made by heaplab-recorder.jar, and a GC log by"
            + " -Xlog:gc*:file=gc.log");
  }
}
