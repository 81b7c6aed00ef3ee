package dev.heaplab.cli;

/** The program cannot be tuned. The message says why, in words for its user. */
final class UntunableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UntunableException(String message) {
    super(message);
  }
}
