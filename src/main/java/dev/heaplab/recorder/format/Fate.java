package dev.heaplab.recorder.format;

/** How a sample's life ends, in the order of the codes in the file. */
public enum Fate {
  /** It is garbage at once. */
  AT_ONCE,
  /** It dies when its lifetime has been allocated. */
  TIMED,
  /**
   * As {@link #TIMED}, but as part of one structure with the samples of this fate that die at the
   * same time, whose older parts refer to its younger ones.
   */
  WITH_STRUCTURE,
  /** It survives one collection, however far off that is, as what a stale weak entry holds does. */
  AFTER_COLLECTION,
  /** It is alive when the recording ends. */
  NEVER;

  public boolean hasLifetime() {
    return this == TIMED || this == WITH_STRUCTURE;
  }
}
