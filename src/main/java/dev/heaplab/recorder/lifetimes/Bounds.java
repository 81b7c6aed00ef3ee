package dev.heaplab.recorder.lifetimes;

/**
 * The ages between which a sample died.
 *
 * @param most {@link #UNBOUNDED} if it was never found dead
 */
record Bounds(long least, long most) {
  static final long UNBOUNDED = Long.MAX_VALUE;

  /** No death fits these. */
  static final Bounds EMPTY = new Bounds(-1, -1);

  /** The bins from {@code from} up to, but not with, {@code to}. */
  record Bins(int from, int to) {}

  Bins bins() {
    if (most < 0) {
      return new Bins(0, 0);
    }
    int from = AgeBins.nearest(least);
    int to = most == UNBOUNDED ? AgeBins.COUNT : AgeBins.nearest(most);
    int middle = from == to ? AgeBins.holding((least + most) / 2) : 0;
    return from == to ? new Bins(middle, middle + 1) : new Bins(from, to);
  }
}
