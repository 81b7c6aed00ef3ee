package dev.heaplab.runtime;

/** The heap was closed before a run or a read could begin. */
public final class HeapClosedException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  HeapClosedException() {
    super("the heap has been deleted, or its contents given up");
  }
}
