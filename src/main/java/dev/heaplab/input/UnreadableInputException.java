package dev.heaplab.input;

import java.io.IOException;

/** An input that was accepted can no longer be read. The user's file is not at fault. */
public final class UnreadableInputException extends RuntimeException {
  public static final String KIND = "unreadable_input";

  private static final long serialVersionUID = 1;

  /** Names only the cause's class, since its message has a path of this machine. */
  public UnreadableInputException(IOException cause) {
    super(
        "the input's stored file can no longer be read ("
            + cause.getClass().getSimpleName()
            + "); delete the input and upload it again",
        cause);
  }
}
