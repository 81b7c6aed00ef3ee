package dev.heaplab.input;

import java.io.IOException;

/** An upload is not whole and well-formed. The message gives the line or offset. */
public final class MalformedInputException extends IOException {
  private static final long serialVersionUID = 1;

  public MalformedInputException(String message) {
    super(message);
  }
}
