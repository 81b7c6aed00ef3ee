package dev.heaplab.heap.object;

/** A reference or a walk led to an address where the expected header could not be seen. */
public final class MissingHeaderException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  private final long address;

  public MissingHeaderException(long address) {
    super("no header is visible at offset " + Refs.offsetOf(address));
    this.address = address;
  }

  public long address() {
    return address;
  }
}
