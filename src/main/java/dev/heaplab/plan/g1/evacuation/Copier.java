package dev.heaplab.plan.g1.evacuation;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.LikeRun;
import dev.heaplab.plan.g1.regions.G1Heap;
import java.util.BitSet;

/** Copies one pause's objects to survivor or old regions, and keeps count of what went where. */
final class Copier {
  private final NativeMemory memory;
  private final Shapes shapes;
  private final Redirtier redirtier;
  private final RunCopier runs;
  private final RegionGrid grid;
  private final BlockOffsetTable bot;
  private final byte[] roles;
  private final Destination toSurvivor;
  private final Destination toOld;

  /** By region: what was copied out of it, and whether anything had to stay. */
  final long[] survivedBytes;

  final BitSet failedRegions = new BitSet();
  final long[] bytesByAge = new long[Header.MAX_AGE + 1];

  private int tenuringThreshold;
  private boolean oldIsFull;
  private long promotedObjects;

  Copier(
      G1Heap heap,
      CollectionSet collected,
      Redirtier redirtier,
      Destination toSurvivor,
      Destination toOld,
      int tenuringThreshold) {
    this.toSurvivor = toSurvivor;
    this.toOld = toOld;
    this.tenuringThreshold = tenuringThreshold;
    memory = heap.memory;
    this.redirtier = redirtier;
    shapes = heap.shapes;
    runs = new RunCopier(heap, collected);
    grid = heap.tables.regions();
    bot = heap.tables.bot();
    roles = collected.roles;
    survivedBytes = new long[roles.length];
  }

  /** Copies and forwards an object. Returns the object itself if there is no room for it. */
  long copy(long object, long header, long sizeBytes) {
    int source = grid.indexOf(object);
    boolean young = roles[source] == CollectionSet.YOUNG_MEMBER;
    boolean staysYoung = young && Header.age(header) < tenuringThreshold;
    long copy = staysYoung ? allocateSurvivor(sizeBytes) : NO_ROOM;
    if (copy != NO_ROOM) {
      long aged = Header.aged(header);
      bytesByAge[Header.age(aged)] += sizeBytes;
      memory.putLong(copy, aged);
    } else if ((copy = allocateOld(sizeBytes, staysYoung)) != NO_ROOM) {
      bot.record(memory, copy, copy + sizeBytes);
      memory.putLong(copy, promoted(header));
      promotedObjects += young ? 1 : 0;
    } else {
      memory.stopIfAbandoned();
      memory.putLong(object, Header.forwarded(header, Refs.of(object)));
      failedRegions.set(source);
      promotedObjects += young ? 1 : 0;
      return object;
    }
    survivedBytes[source] += sizeBytes;
    memory.copyWords(object + Refs.WORD_BYTES, copy + Refs.WORD_BYTES, sizeBytes - Refs.WORD_BYTES);
    memory.putLong(object, Header.forwarded(header, Refs.of(copy)));
    return copy;
  }

  /** For a slot that is not null. */
  boolean beginsRun(long slot) {
    return runs.beginsRun(slot);
  }

  /**
   * Copies the referents of the slots from one that {@link #beginsRun} down to the lowest, and
   * updates those, as far as they are a run that fits. Returns the slot at which it stopped.
   */
  long copyRun(long from, long lowest) {
    long object = Refs.address(memory.getInt(from));
    int source = grid.indexOf(object);
    long header = memory.getLong(object);
    boolean staysYoung = Header.age(header) < tenuringThreshold;
    long newHeader = staysYoung ? Header.aged(header) : promoted(header);
    Destination destination = staysYoung ? toSurvivor : toOld;
    long first = destination.cursor();
    LikeRun run = LikeRun.of(shapes, header, newHeader);
    long most = run.fitting((from - lowest) / Refs.BYTES + 1, destination.limit() - first);
    long next = runs.copy(run, from, most, source, first);
    int bytes = (int) (runs.copiedTo() - first);
    int count = bytes / run.sizeBytes();
    destination.filled(count, bytes);
    survivedBytes[source] += bytes;
    if (staysYoung) {
      bytesByAge[Header.age(newHeader)] += bytes;
    } else {
      bot.recordRun(memory, first, first + bytes, run.sizeBytes());
      promotedObjects += count;
      for (int i = 0; i < runs.holderCount(); i++) {
        redirtier.holds(
            shapes.field(runs.holder(i), 0), Shapes.smallSlotCount(Header.shape(header)));
      }
    }
    return next;
  }

  private static long promoted(long header) {
    return Header.of(Header.shape(header), CellState.NEW_BLACK, 0);
  }

  private long allocateSurvivor(long sizeBytes) {
    long copy = toSurvivor.allocateInPlab(sizeBytes);
    if (copy == NO_ROOM
        && (copy = toSurvivor.allocateSlow(sizeBytes)) == NO_ROOM
        && toSurvivor.refillFailed()) {
      // The survivor regions are used up, so everything else goes straight to old.
      tenuringThreshold = 0;
    }
    return copy;
  }

  private long allocateOld(long sizeBytes, boolean secondChoice) {
    long copy = toOld.allocateInPlab(sizeBytes);
    if (copy == NO_ROOM
        && (secondChoice || !oldIsFull)
        && (copy = toOld.allocateSlow(sizeBytes)) == NO_ROOM) {
      oldIsFull = toOld.refillFailed();
    }
    return copy;
  }

  /** The young objects that have become old, by being copied or by staying. */
  long promotedObjects() {
    return promotedObjects;
  }

  /** Where an object is after the pause, or null if it has died. */
  int fate(int ref) {
    long object = Refs.address(ref);
    byte role = roles[grid.indexOf(object)];
    if (role < CollectionSet.OLD_MEMBER) {
      return role == CollectionSet.RECLAIMABLE ? Refs.NULL : ref;
    }
    long header = memory.getLong(object);
    return Header.isForwarded(header) ? Header.forwardee(header) : Refs.NULL;
  }
}
