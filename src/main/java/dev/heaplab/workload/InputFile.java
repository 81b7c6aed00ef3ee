package dev.heaplab.workload;

import dev.heaplab.simulation.InvalidInputException;
import java.io.IOException;
import java.nio.file.Path;

/** An upload that {@link #describe} has accepted. */
public record InputFile(Path path, InputDescription description) {
  /** Work on the file's decompressed bytes. */
  interface Reading {
    void read(InputBytes bytes) throws IOException;
  }

  /**
   * Reads a whole file, plain or gzip, and tells a trace from a heap dump by its content.
   *
   * @throws MalformedInputException if it is neither
   * @throws InputTooLargeException as soon as it has given more than {@code maxBytes}
   */
  public static InputDescription describe(Path path, long maxBytes) throws IOException {
    try (InputBytes bytes = new InputBytes(path, maxBytes)) {
      return bytes.startsWith(HprofParser.MAGIC)
          ? DumpSurvey.describe(bytes)
          : Trace.describe(bytes);
    }
  }

  /** Reads the file from its start, in a run. */
  void read(Reading reading) {
    try (InputBytes bytes = new InputBytes(path, Long.MAX_VALUE)) {
      reading.read(bytes);
    } catch (MalformedInputException e) {
      throw new InvalidInputException(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new InvalidInputException(
          "the input can no longer be read (" + e.getClass().getSimpleName() + ")");
    }
  }
}
