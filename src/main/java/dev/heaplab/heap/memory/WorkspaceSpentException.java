package dev.heaplab.heap.memory;

/** The host has no memory for the work on a heap. The simulated heap may have plenty. */
public final class WorkspaceSpentException extends RuntimeException {
  public static final String KIND = "budget_spent";

  private static final long serialVersionUID = 1;

  public WorkspaceSpentException(String message) {
    super(message);
  }
}
