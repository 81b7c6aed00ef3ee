package dev.heaplab.plan.parallel;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.plan.parallel.copying.Forwarder;
import dev.heaplab.plan.scenario.Fault;
import dev.heaplab.plan.scenario.Scenario;
import dev.heaplab.plan.scenario.Stage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Workers that each hold one slot of an old object, all of which point at the same young one. Two
 * have room for a copy. The third has none, and so can only follow a claim or strand the object.
 */
final class ForwardingRace extends Stage {
  private static final int OBJECT_BYTES = 16;

  private final List<Long> slots = new ArrayList<>();
  private final long object;
  private final long youngStart;

  static Scenario declare(List<BarrierKind> barriers) {
    return new Scenario(
        "forwarding",
        "Two of Parallel's workers race to copy and claim one object, while a third, which has"
            + " no room for a copy, follows the claim and reads theirs.",
        "1 object, 1 slot for each worker, 2 copies",
        barriers,
        ForwardingRace::new);
  }

  private ForwardingRace(BarrierKind barrier) {
    super(barrier, RegionGrid.UNDIVIDED);
    long holder = object("a", 3);
    youngStart = holder + CARD_BYTES;
    object = object("b", 1, OBJECT_BYTES);
    for (String worker : List.of("first", "second")) {
      long slot = slotOf(holder);
      long copy = reserve(worker + " copy", OBJECT_BYTES);
      thread(worker + " worker", self -> forwarder(self, copy).update(slot));
    }
    long slot = slotOf(holder);
    thread("third worker", self -> forwarder(self, NO_ROOM).update(slot));
  }

  private long slotOf(long holder) {
    long slot = heap().shapes().field(holder, slots.size());
    memory().set(slot, Refs.of(object));
    slots.add(slot);
    return slot;
  }

  /** A thread may change only its participant, so the slot that it remembers goes on its log. */
  private Forwarder forwarder(Participant self, long room) {
    return new Forwarder(
        self.memory(),
        heap().shapes(),
        youngStart,
        new Forwarder.Worker() {
          @Override
          public long allocate(long sizeBytes, int age) {
            return room;
          }

          @Override
          public void undo(long copy, long sizeBytes) {}

          @Override
          public void copied(long copy, int shape, long sizeBytes) {}

          @Override
          public void stranded(long original, int mark, int shape) {}

          @Override
          public void remember(long slot) {
            self.cardLog().stack().push((int) slot);
          }
        });
  }

  /** Each slot leads to the one copy, and is remembered, unless a full collection is to follow. */
  @Override
  protected @Nullable Fault finish(Participant collector) {
    Memory left = collector.memory();
    int copy = Header.forwardee(left.loadInt(Site.FORWARD_LOAD, object));
    IntList remembered = collector.cardLog().stack();
    remembered.sortUnsigned();
    for (long slot : slots) {
      int ref = left.loadInt(Site.COPY_LOAD, slot);
      if (ref != copy) {
        return new Fault("double_claim", "Two workers both keep their copies of b.");
      }
      if (copy != Refs.of(object) && !remembered.sortedContains((int) slot)) {
        return new Fault(
            "stale_read",
            "A worker reads the %s before it is written, and takes it for old. So %s is not remembered, and the next pause frees the copy."
                .formatted(terms().block(Refs.address(copy)), terms().location(slot)));
      }
    }
    return null;
  }
}
