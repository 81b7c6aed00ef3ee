package dev.heaplab.workload;

/** SplitMix64 (Steele, Lea and Flood), written out so that results never depend on the JDK. */
public final class SplitMix {
  private long state;

  public SplitMix(long seed) {
    state = seed;
  }

  private long next() {
    state += 0x9E3779B97F4A7C15L;
    long z = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }

  public long below(long bound) {
    return (next() >>> 1) % bound;
  }

  /** From 0, included, to 1. */
  public double fraction() {
    return (double) (next() >>> 11) * 0x1p-53;
  }
}
