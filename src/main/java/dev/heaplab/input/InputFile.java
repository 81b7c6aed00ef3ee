package dev.heaplab.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** An upload that {@link InputFormats#describe} has accepted. */
public record InputFile(Path path, InputDescription description) {
  /** Work on the file's decompressed bytes. */
  public interface Reading {
    void read(InputBytes bytes) throws IOException;
  }

  /** Reads the file from its start, in a run. */
  public void read(Reading reading) {
    try (InputBytes bytes = new InputBytes(path, Long.MAX_VALUE)) {
      reading.read(bytes);
    } catch (IOException e) {
      throw explain(e);
    } catch (UncheckedIOException e) {
      throw explain(requireNonNull(e.getCause()));
    }
  }

  private static RuntimeException explain(IOException failure) {
    return failure instanceof MalformedInputException
        ? new InvalidInputException(String.valueOf(failure.getMessage()))
        : new UnreadableInputException(failure);
  }
}
