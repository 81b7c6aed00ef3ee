package dev.heaplab.input;

/** A workload's script or file asks for something impossible. The message says where. */
public final class InvalidInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InvalidInputException(String message) {
    super(message);
  }
}
