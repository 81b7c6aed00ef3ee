package dev.heaplab.plan.g1.evacuation;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.plan.g1.SnapshotBarrier;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * A JVM's statics are not roots but fields of an old object, so a pause meets them in the order of
 * their card. Where there is a baseline, a pause therefore lays them out inside it, and treats them
 * as slots. Without one they are roots.
 */
public final class StaticsMirror {
  /** Inside the baseline's filler, after its header. */
  public static final long FIRST_SLOT = Refs.HEAP_START + Refs.WORD_BYTES;

  private final HeapParts parts;
  private final long capacity;
  private long end = FIRST_SLOT;

  public StaticsMirror(HeapParts parts, long permanentBytes) {
    this.parts = parts;
    capacity = Math.max(0, permanentBytes - Refs.WORD_BYTES) / Refs.BYTES;
  }

  /** The post-barrier of a store into a static. A card that is missed changes only that order. */
  public void stored(Participant mutator, int value) {
    if (capacity > 0 && value != Refs.NULL) {
      SnapshotBarrier.logCard(parts.heap().cards(), mutator.memory(), mutator, 0);
    }
  }

  private Stream<Roots> statics() {
    return parts.roots().strong().stream().filter(roots -> !roots.isThreadRoots());
  }

  /**
   * Copies the statics into the slots below {@link #end}, if they fit, and says whether they did.
   */
  public boolean layOut() {
    end = FIRST_SLOT;
    if (statics().mapToLong(Roots::size).sum() > capacity) {
      return false;
    }
    statics()
        .forEach(
            roots -> {
              for (int i = 0; i < roots.size(); i++, end += Refs.BYTES) {
                parts.memory().putInt(end, roots.get(i));
              }
            });
    return true;
  }

  public long end() {
    return end;
  }

  /** Copies back what {@link #layOut} has laid out. */
  void readBack() {
    long slot = FIRST_SLOT;
    for (Roots roots : statics().toList()) {
      for (int i = 0; i < roots.size(); i++, slot += Refs.BYTES) {
        roots.set(i, parts.memory().getInt(slot));
      }
    }
  }

  void updateAsRoots(IntUnaryOperator visitor) {
    statics().forEach(roots -> roots.update(visitor));
  }
}
