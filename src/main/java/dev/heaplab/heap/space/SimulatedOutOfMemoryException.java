package dev.heaplab.heap.space;

/** The simulated heap has no room for an object. The heap is still sound. */
public final class SimulatedOutOfMemoryException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SimulatedOutOfMemoryException(String message) {
    super(message);
  }

  public SimulatedOutOfMemoryException(long sizeBytes, long usedBytes, long heapBytes) {
    this(
        "the simulated heap has no room for an object of %d bytes: %d of its %d bytes are in use"
            .formatted(sizeBytes, usedBytes, heapBytes));
  }
}
