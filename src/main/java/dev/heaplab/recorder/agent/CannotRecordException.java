package dev.heaplab.recorder.agent;

/** The message says, to the user, what about this JVM stands in the way. */
final class CannotRecordException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CannotRecordException(String message) {
    super(message);
  }
}
