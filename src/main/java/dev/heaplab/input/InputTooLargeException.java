package dev.heaplab.input;

import java.io.IOException;

/** An upload holds more than is allowed once it is decompressed. */
public final class InputTooLargeException extends IOException {
  private static final long serialVersionUID = 1;

  InputTooLargeException(String message) {
    super(message);
  }
}
