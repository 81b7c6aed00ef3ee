package dev.heaplab.plan.g1.evacuation;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.shared.DecayingAverage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a pause copies to: survivor or old regions, through a promotion-local allocation buffer
 * (PLAB). What PLABs waste decides how soon a region is full, so their sizing is HotSpot's.
 */
public final class Destination {
  private static final long MIN_PLAB_BYTES = 256 * Refs.WORD_BYTES;

  /** A PLAB is given up only with less than this share left, and a pause aims to waste no more. */
  private static final int WASTE_PERCENT = 10;

  /** On average, the last PLAB of a pause is this full. */
  private static final double LAST_PLAB_PERCENT = 50;

  private static final int REFILLS_PER_DOUBLING = 8;
  private static final int SAMPLE_WEIGHT_PERCENT = 75;

  private final G1Heap heap;
  private final RegionKind kind;
  private final long maxPlabBytes;

  /** Room for a filler's header at each PLAB's end. Compact headers need none. */
  private final long reserveBytes;

  private final long firstPlabWords;
  private final DecayingAverage plabWords = new DecayingAverage(SAMPLE_WEIGHT_PERCENT);
  private @Nullable Region region;

  // The rest describes one pause.
  private Consumer<Region> onNewRegion = _ -> {};
  private int regionsLeft;
  private long plabBytes;
  private int refillsLeft;
  private boolean full;
  private boolean refillFailed;
  private long plabStart;
  private long cursor;
  private long limit;
  private long plabObjects;
  private long bytesInPlabs;
  private long directBytes;
  private long wastedTailBytes;

  Destination(G1Heap heap, RegionKind kind, int firstPlabWords) {
    this.heap = heap;
    this.kind = kind;
    this.firstPlabWords = firstPlabWords;
    maxPlabBytes = heap.settings.regionBytes() / 2;
    reserveBytes = heap.tables.layout().compactHeaders() ? 0 : 2 * Refs.WORD_BYTES;
  }

  /** The old region that the next pause will go on filling, if any. */
  public @Nullable Region carriedOver() {
    return region;
  }

  public void releaseRegion() {
    region = null;
  }

  void begin(int maxRegions, CollectionSet collected, Consumer<Region> onNewRegion) {
    this.onNewRegion = onNewRegion;
    if (region != null && (collected.contains(region) || region.freeBytes() == 0)) {
      region = null;
    }
    regionsLeft = maxRegions;
    long words = plabWords.samples() == 0 ? firstPlabWords : (long) plabWords.average();
    plabBytes = Math.clamp(words * Refs.WORD_BYTES, MIN_PLAB_BYTES + reserveBytes, maxPlabBytes);
    refillsLeft = REFILLS_PER_DOUBLING;
    full = false;
    bytesInPlabs = 0;
    directBytes = 0;
    wastedTailBytes = 0;
  }

  long allocateInPlab(long sizeBytes) {
    long copy = cursor;
    if (copy + sizeBytes > limit) {
      return NO_ROOM;
    }
    cursor = copy + sizeBytes;
    plabObjects++;
    return copy;
  }

  /** Where the PLAB's next object goes. */
  long cursor() {
    return cursor;
  }

  long limit() {
    return limit;
  }

  /** Takes objects that have been copied to the {@link #cursor}. */
  void filled(int objects, long bytes) {
    cursor += bytes;
    plabObjects += objects;
  }

  /** In a new PLAB if the present one is nearly used up, and otherwise straight from the region. */
  long allocateSlow(long sizeBytes) {
    heap.memory.stopIfAbandoned();
    refillFailed = false;
    long nextBytes = refillsLeft == 0 ? Math.min(2 * plabBytes, maxPlabBytes) : plabBytes;
    if (sizeBytes + reserveBytes <= nextBytes
        && (limit - cursor) * 100 < plabBytes * WASTE_PERCENT) {
      refillsLeft = (refillsLeft == 0 ? REFILLS_PER_DOUBLING : refillsLeft) - 1;
      plabBytes = nextBytes;
      retirePlab();
      plabStart = fromRegion(sizeBytes + reserveBytes, plabBytes);
      if (plabStart != NO_ROOM) {
        cursor = plabStart;
        limit = heap.regions.of(plabStart).top - reserveBytes;
        return allocateInPlab(sizeBytes);
      }
      refillFailed = true;
    }
    long copy = fromRegion(sizeBytes, sizeBytes);
    if (copy != NO_ROOM) {
      directBytes += sizeBytes;
      heap.regions.of(copy).add(1, sizeBytes);
    }
    return copy;
  }

  /** Whether the last {@link #allocateSlow} wanted a new PLAB, and could not have one. */
  boolean refillFailed() {
    return refillFailed;
  }

  private long fromRegion(long leastBytes, long mostBytes) {
    if (region == null || region.freeBytes() < leastBytes) {
      if (full) {
        return NO_ROOM;
      }
      if (region != null) {
        wasteTail(region);
      }
      region = regionsLeft-- > 0 ? heap.take(kind) : null;
      if (region == null) {
        full = true;
        return NO_ROOM;
      }
      onNewRegion.accept(region);
    }
    long start = region.top;
    region.top = Math.min(region.end, start + mostBytes);
    return start;
  }

  private void wasteTail(Region left) {
    wastedTailBytes += left.freeBytes();
    if (left.freeBytes() >= reserveBytes) {
      heap.fill(left.top, left.end);
      left.top = left.end;
    }
  }

  private void retirePlab() {
    if (plabStart != NO_ROOM) {
      heap.fill(cursor, limit + reserveBytes);
      heap.regions.of(plabStart).add(plabObjects, cursor - plabStart);
      bytesInPlabs += cursor - plabStart;
    }
    plabStart = NO_ROOM;
    cursor = NO_ROOM;
    limit = NO_ROOM;
    plabObjects = 0;
  }

  /** Sizes the next pause's PLABs, and returns the bytes that this one copied. */
  long end() {
    retirePlab();
    long usedWords = Math.max(0, bytesInPlabs - wastedTailBytes) / Refs.WORD_BYTES;
    plabWords.sample(Math.floor((double) (usedWords * WASTE_PERCENT) / LAST_PLAB_PERCENT));
    if (kind.isYoung()) {
      region = null;
    }
    return bytesInPlabs + directBytes;
  }
}
