package dev.heaplab.plan.shared.generations;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.heap.stats.SpaceRole;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.plan.shared.Extent;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The two generations, and the names of their four spaces. */
public final class Generations {
  public static final SpaceKind OLD =
      new SpaceKind("old", SpaceRole.OLD, "Promoted objects, which only a full collection moves");
  public static final SpaceKind EDEN = new SpaceKind("eden", SpaceRole.YOUNG, "New objects");
  public static final SpaceKind FROM =
      new SpaceKind("from", SpaceRole.YOUNG, "The survivors of the last young collection");
  public static final SpaceKind TO =
      new SpaceKind("to", SpaceRole.YOUNG, "Room for those of the next");
  public static final List<SpaceKind> SPACES = List.of(OLD, EDEN, FROM, TO);

  private final HeapParts parts;
  public final OldGeneration old;
  public final YoungGeneration young;

  public Generations(HeapParts parts, OldGeneration old, Extent youngExtent) {
    this.parts = parts;
    this.old = old;
    young = new YoungGeneration(parts, old.reservedEnd(), youngExtent);
  }

  /** What the next young collection is expected to promote at most. */
  public long expectedPromotionBytes() {
    return Math.min(old.paddedPromotionBytes(), young.usedBytes());
  }

  /** Once all that is live in young has been forwarded. */
  public void sweepWeakRootsAfterScavenge() {
    parts.roots().sweepWeak(new WeakRoots.Fates(false, this::fate, this::isOld));
  }

  /** Where such a scavenge has left an object, or null if it has died. */
  public int fate(int ref) {
    if (isOld(ref)) {
      return ref;
    }
    long header = parts.memory().getLong(Refs.address(ref));
    return Header.isForwarded(header) ? Header.forwardee(header) : Refs.NULL;
  }

  private boolean isOld(int ref) {
    return Refs.address(ref) < old.reservedEnd();
  }

  public List<BumpSpace> inCompactionOrder() {
    return List.of(old.space, young.eden, young.from(), young.to());
  }

  public long usedBytes() {
    return old.space.usedBytes() + young.usedBytes();
  }

  List<SpaceUsage> usage() {
    return Stream.of(
            old.space.usage(OLD),
            young.eden.usage(EDEN),
            young.from().usage(FROM),
            young.to().usage(TO))
        .sorted(Comparator.comparingLong(SpaceUsage::offset))
        .toList();
  }
}
