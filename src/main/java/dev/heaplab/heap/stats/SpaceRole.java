package dev.heaplab.heap.stats;

/** What a space is to its collector, which is all that readers and the verifier go by. */
public enum SpaceRole {
  /** Traced by every collection. It has no BOT entries, and its cells are white and have ages. */
  YOUNG,
  /** Left alone by young collections, which find their way into it by cards and the BOT. */
  OLD,
  /** Young and old side by side, with cards and a BOT: an object is old if it is marked. */
  STICKY,
  /** Nothing yet. */
  FREE;

  public boolean hasBot() {
    return this == OLD || this == STICKY;
  }
}
