package dev.heaplab.recorder.lifetimes;

/** Ages in bytes allocated, cut four times to the octave. The last bin has no end. */
final class AgeBins {
  static final int COUNT = 128;

  private static final double FIRST_EDGE = 16 << 10;
  private static final double PER_OCTAVE = 4;
  private static final double[] EDGES = new double[COUNT + 1];

  static {
    for (int bin = 1; bin < COUNT; bin++) {
      EDGES[bin] = FIRST_EDGE * Math.pow(2, (bin - 1) / PER_OCTAVE);
    }
    EDGES[COUNT] = Long.MAX_VALUE;
  }

  private AgeBins() {}

  /** Where a bin starts. */
  static double edge(int bin) {
    return EDGES[bin];
  }

  /** The bin that holds an age. */
  static int holding(long age) {
    return (int) position(age);
  }

  /** The bin whose start is nearest to an age. */
  static int nearest(long age) {
    return (int) Math.round(position(age));
  }

  private static double position(long age) {
    return age < FIRST_EDGE
        ? age / FIRST_EDGE
        : Math.min(COUNT - 1, 1 + PER_OCTAVE * Math.log(age / FIRST_EDGE) / Math.log(2));
  }
}
