package dev.heaplab.plan.g1.regions;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;

import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.plan.g1.remset.CardSet;
import dev.heaplab.plan.shared.BufferAllocator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds mutators room without collecting. A lone mutator's buffer always ends at its region's top
 * and is handed back at each call, so objects lie exactly where HotSpot puts them without TLABs.
 */
public final class RegionAllocator {
  private static final int MIN_BUFFERS_PER_REGION = 16;

  /** HotSpot's MinTLABSize: a region that is given up with less room is not kept. */
  private static final long MIN_RETAINED_BYTES = 2048;

  private final G1Heap heap;
  private final IntSupplier youngTarget;
  private final long mostBufferBytes;
  private final long smallestObjectBytes;

  /** In the order in which they were taken. */
  private final List<Region> eden = new ArrayList<>();

  private @Nullable Region current;

  /** An earlier eden region that still has room. It is tried first. */
  private @Nullable Region retained;

  private @Nullable Region tenuring;
  private volatile long allocatedBytes;

  public RegionAllocator(G1Heap heap, IntSupplier youngTarget) {
    this.heap = heap;
    this.youngTarget = youngTarget;
    mostBufferBytes = heap.settings.regionBytes() / MIN_BUFFERS_PER_REGION;
    smallestObjectBytes = heap.shapes.sizeBytes(heap.shapes.instance(0, 0));
  }

  /** G1's clock: the bytes handed out so far, those of buffers included. */
  public long allocatedBytes() {
    return allocatedBytes;
  }

  private synchronized void tick(long bytes) {
    long before = allocatedBytes;
    allocatedBytes = before + bytes;
  }

  /** A new object in eden or in humongous regions, or {@code NO_ROOM}. */
  public long allocate(MutatorState mutator, int shape) {
    long sizeBytes = heap.shapes.sizeBytes(shape);
    if (heap.settings.isHumongous(sizeBytes)) {
      return allocateHumongous(mutator.participant, shape, sizeBytes);
    }
    long object = reserveInEden(mutator, sizeBytes);
    if (object != NO_ROOM) {
      // Only pauses walk eden. Under the lock, its release would wait for this cache miss.
      initialize(mutator.participant, object, shape);
    }
    return object;
  }

  private synchronized long reserveInEden(MutatorState mutator, long sizeBytes) {
    long bufferBytes = Math.min(mostBufferBytes, mutator.mostBufferBytes);
    // Among several mutators, a buffer that cannot be handed back is kept while it is worth having.
    if (!handBack(mutator) && mutator.freeBytes() < bufferBytes / MIN_BUFFERS_PER_REGION) {
      retire(mutator);
    }
    Region region = edenWith(sizeBytes);
    if (region == null) {
      return NO_ROOM;
    }
    long object = bump(region, sizeBytes);
    if (mutator.freeBytes() == 0) {
      Region first =
          retained != null && retained.freeBytes() >= smallestObjectBytes ? retained : current;
      if (first != null) {
        long start = bump(first, Math.min(bufferBytes, first.freeBytes()));
        mutator.setBuffer(start, first.top);
      }
    }
    return object;
  }

  private @Nullable Region edenWith(long sizeBytes) {
    if (retained != null && retained.freeBytes() >= sizeBytes) {
      return retained;
    }
    if (current != null && current.freeBytes() >= sizeBytes) {
      return current;
    }
    if (current != null
        && current.freeBytes()
            >= Math.max(MIN_RETAINED_BYTES, retained == null ? 0 : retained.freeBytes())) {
      retained = current;
    }
    current =
        heap.regions.youngCount() < youngTarget.getAsInt() ? heap.take(RegionKind.EDEN) : null;
    if (current != null) {
      eden.add(current);
    }
    return current;
  }

  private long bump(Region region, long sizeBytes) {
    long start = region.top;
    region.top = start + sizeBytes;
    tick(sizeBytes);
    return start;
  }

  private void initialize(Participant mutator, long object, int shape) {
    if (Shapes.isSmall(shape)) {
      BufferAllocator.initializeOrdered(
          heap.shapes.slotLayout(), heap.memory, mutator.memory(), object, shape);
    } else {
      heap.memory.zero(object, heap.shapes.slotsEnd(object, shape));
      Header.initialize(mutator.memory(), object, shape);
    }
  }

  private synchronized long allocateHumongous(Participant mutator, int shape, long sizeBytes) {
    List<Region> run = heap.regions.firstVacantRun(heap.regions.span(sizeBytes));
    if (run.isEmpty()) {
      return NO_ROOM;
    }
    heap.commit(run);
    long object = run.getFirst().bottom;
    initializeOld(mutator, object, shape);
    heap.placeHumongous(run, sizeBytes, new CardSet());
    tick(sizeBytes);
    return object;
  }

  private void initializeOld(Participant mutator, long object, int shape) {
    initialize(mutator, object, shape);
    // Its slots are all null, so its first scan is over as soon as it begins.
    mutator.changeState(object, CellState.NEW_WHITE, CellState.NEW_GREY);
    mutator.changeState(object, CellState.NEW_GREY, CellState.NEW_BLACK);
  }

  /** A new object in an old or humongous region, or {@code NO_ROOM}. */
  public synchronized long allocateTenured(Participant mutator, int shape) {
    long sizeBytes = heap.shapes.sizeBytes(shape);
    if (heap.settings.isHumongous(sizeBytes)) {
      return allocateHumongous(mutator, shape, sizeBytes);
    }
    Region region =
        tenuring != null && tenuring.freeBytes() >= sizeBytes
            ? tenuring
            : heap.take(RegionKind.OLD);
    if (region == null) {
      return NO_ROOM;
    }
    long object = region.top;
    initializeOld(mutator, object, shape);
    heap.tables.bot().record(mutator.memory(), object, object + sizeBytes);
    region.add(1, sizeBytes);
    // Last, because a refiner walks up to the top.
    bump(region, sizeBytes);
    if (tenuring == null || region.freeBytes() > tenuring.freeBytes()) {
      tenuring = region;
    }
    return object;
  }

  /** Returns the rest of a buffer to its region, if nothing has been allocated after it. */
  private boolean handBack(MutatorState mutator) {
    if (mutator.freeBytes() == 0) {
      return true;
    }
    Region region = heap.regions.of(mutator.cursor());
    if (region.top != mutator.end) {
      return false;
    }
    bump(region, -mutator.freeBytes());
    mutator.setBuffer(0, 0);
    return true;
  }

  /** Takes a mutator's buffer away. */
  public synchronized void retire(MutatorState mutator) {
    if (!handBack(mutator)) {
      makeParsable(mutator);
    }
    mutator.setBuffer(0, 0);
  }

  /** The mutator keeps its buffer: the next object's header overwrites the filler's. */
  public void makeParsable(MutatorState mutator) {
    heap.fill(mutator.cursor(), mutator.end);
  }

  /**
   * Lets go of every region before a pause that may move or free it. Returns eden, newest first.
   */
  public synchronized List<Region> releaseRegions() {
    List<Region> newestFirst = List.copyOf(eden.reversed());
    eden.clear();
    current = null;
    retained = null;
    releaseTenuringRegion();
    return newestFirst;
  }

  public synchronized void releaseTenuringRegion() {
    tenuring = null;
  }
}
