package dev.heaplab.hotspot.log.survey;

import java.io.IOException;

/**
 * A log cannot be summed up as one JVM's. The message gives the line, the cause and the way out.
 */
public final class UnusableLogException extends IOException {
  private static final long serialVersionUID = 1;

  UnusableLogException(String message) {
    super(message);
  }
}
