package dev.heaplab.recorder.launcher;

/** The command cannot be run as it stands, and the program has not been started. */
public final class RefusalException extends Exception {
  private static final long serialVersionUID = 1;

  RefusalException(String message) {
    super(message);
  }
}
