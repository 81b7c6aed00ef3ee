package dev.heaplab.plan.g1.evacuation;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.LikeRun;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.shared.TaskStack;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Copies a {@link LikeRun} down a chunk of slots, for as long as its references are
 * <em>settled</em>: null, outside the collection set, or forwarded. Visiting those copies nothing,
 * so the copies are in the usual order.
 */
final class RunCopier {
  /** No ref. */
  private static final int UNSETTLED = -1;

  private static final MethodHandle LOOP = findLoop();

  /**
   * The JIT inlines no call through a handle that is not a constant. Inlined into the evacuator,
   * the loop is short of registers and of budget for its own callees (docs/performance.md).
   */
  private final MethodHandle outOfLineLoop = LOOP;

  private final NativeMemory memory;
  private final Shapes shapes;
  private final RegionGrid grid;
  private final byte[] roles;

  // What the last run has left.
  private final long[] holders = new long[TaskStack.CHUNK];
  private int holderCount;
  private long copiedTo;

  RunCopier(G1Heap heap, CollectionSet collected) {
    memory = heap.memory;
    shapes = heap.shapes;
    grid = heap.tables.regions();
    roles = collected.roles;
  }

  private static MethodHandle findLoop() {
    try {
      return MethodHandles.lookup()
          .findVirtual(
              RunCopier.class,
              "loop",
              MethodType.methodType(
                  long.class, LikeRun.class, long.class, long.class, int.class, long.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot find the copying loop", e);
    }
  }

  /** A first look at what a slot holds, which saves setting up a run that would end at once. */
  boolean beginsRun(long slot) {
    long object = Refs.address(memory.getInt(slot));
    long header = memory.getLong(object);
    return roles[grid.indexOf(object)] == CollectionSet.YOUNG_MEMBER
        && LikeRun.takes(shapes, header)
        && settleBoth(LikeRun.of(shapes, header, header).slots(memory.view(), object)) != UNSETTLED;
  }

  /** Takes up to so many slots, for objects of one region. Returns the slot at which it stopped. */
  long copy(LikeRun run, long from, long most, int region, long firstCopy) {
    try {
      return (long) outOfLineLoop.invokeExact(this, run, from, most, region, firstCopy);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new LinkageError("the copying loop has no checked exception", e);
    }
  }

  long loop(LikeRun run, long from, long most, int region, long firstCopy) {
    NativeMemory.View view = memory.view();
    int bottom = Refs.of(grid.startOf(region));
    int regionWords = Refs.of(grid.regionBytes());
    long end = from - most * Refs.BYTES;
    long copy = firstCopy;
    long slot = from;
    holderCount = 0;
    for (; slot != end; slot -= Refs.BYTES) {
      int ref = view.getInt(slot);
      if (Integer.compareUnsigned(ref - bottom, regionWords) >= 0) {
        if (ref == Refs.NULL) {
          continue;
        }
        break;
      }
      long object = Refs.address(ref);
      if (view.getLong(object) != run.header()) {
        break;
      }
      long slots = run.slots(view, object);
      if (slots != 0) {
        if ((slots = settleBoth(slots)) == UNSETTLED) {
          break;
        }
        holders[holderCount++] = copy;
      }
      run.move(view, slot, object, copy, slots);
      copy += run.sizeBytes();
    }
    copiedTo = copy;
    return slot;
  }

  private long settleBoth(long slots) {
    int low = settle((int) slots);
    int high = settle((int) (slots >>> Integer.SIZE));
    return low == UNSETTLED || high == UNSETTLED
        ? UNSETTLED
        : (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  /** What a reference will be after the pause. One that must keep a region alive needs a visit. */
  private int settle(int ref) {
    if (ref == Refs.NULL) {
      return ref;
    }
    byte role = roles[grid.indexOf(Refs.address(ref))];
    if (role < CollectionSet.OLD_MEMBER) {
      return role == CollectionSet.RECLAIMABLE ? UNSETTLED : ref;
    }
    int mark = memory.getInt(Refs.address(ref));
    return Header.isForwarded(mark) ? Header.forwardee(mark) : UNSETTLED;
  }

  long copiedTo() {
    return copiedTo;
  }

  int holderCount() {
    return holderCount;
  }

  long holder(int index) {
    return holders[index];
  }
}
