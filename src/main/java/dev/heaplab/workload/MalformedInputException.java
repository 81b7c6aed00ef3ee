package dev.heaplab.workload;

import java.io.IOException;

/**
 * An upload is not a whole, well-formed trace or heap dump. The message gives the line or offset.
 */
public final class MalformedInputException extends IOException {
  private static final long serialVersionUID = 1;

  MalformedInputException(String message) {
    super(message);
  }
}
