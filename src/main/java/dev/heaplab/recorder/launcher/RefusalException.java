package dev.heaplab.recorder.launcher;

/** The command cannot be recorded as it stands, and the program has not been started. */
final class RefusalException extends Exception {
  private static final long serialVersionUID = 1;

  RefusalException(String message) {
    super(message);
  }
}
