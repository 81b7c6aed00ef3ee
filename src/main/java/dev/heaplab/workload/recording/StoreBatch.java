package dev.heaplab.workload.recording;

import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.Specializer;

/** Stores that wait, so that the cache misses for their holders overlap. */
interface StoreBatch {
  /** In place of a slot of the spine, for a store into the head itself. */
  int HEAD = -1;

  /** A store into a slot of the member that hangs from a slot of a {@link Spine}. */
  void add(int head, int spineSlot, int slot, int value);

  /** Makes the stores that wait. Nothing may be allocated before that. */
  void flush();

  long made();

  static StoreBatch of(Mutator mutator) {
    return new Specializer<>(StoreBatch.class, StoreLoops.class, Mutator.class)
        .create(mutator.kind(), mutator);
  }
}
