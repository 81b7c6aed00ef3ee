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
  /**
   * As {@link #TIMED}, but the sample of this fate before it refers to it. Once one of them is dead
   * in old, it keeps the rest of the chain alive until a full collection.
   */
  IN_CHAIN,
  /** It survives one collection, however far off that is, as what a stale weak entry holds does. */
  AFTER_COLLECTION,
  /** It is alive when the recording ends. */
  NEVER,
  /** As {@link #IN_CHAIN}, in a second chain that goes on for long, as in a linked queue. */
  IN_LIST;

  public boolean hasLifetime() {
    return this == TIMED || isLinked();
  }

  /** Whether other samples refer to it. */
  public boolean isLinked() {
    return this == WITH_STRUCTURE || this == IN_CHAIN || this == IN_LIST;
  }
}
