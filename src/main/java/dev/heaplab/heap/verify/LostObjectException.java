package dev.heaplab.heap.verify;

/** Stops a collection before it frees an object that is still in use. */
public final class LostObjectException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final LostObject lost;

  public LostObjectException(LostObject lost, String why) {
    super(lost.describe(why));
    this.lost = lost;
  }

  public LostObject lost() {
    return lost;
  }
}
