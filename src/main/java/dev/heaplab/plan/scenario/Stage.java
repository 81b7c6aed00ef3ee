package dev.heaplab.plan.scenario;

import static dev.heaplab.heap.stats.Counter.MARKED_OBJECTS;

import dev.heaplab.heap.barrier.Barrier;
import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.barrier.MarkingPhase;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.RootSet;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.space.BlockSplitter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A small heap, and the threads that are about to race on it. Each plan adds its own steps. */
public abstract class Stage {
  /**
   * As much as one cell of mark bits covers. Objects of this size share neither a card nor a cell,
   * so nothing synchronises their threads by accident.
   */
  public static final int CARD_BYTES = 256;

  public static final int CARDS = 4;

  /** A thread. Its code runs many times, and so may change nothing but its participant. */
  public record Actor(String name, HeapTables heap, int mailbox, Consumer<Participant> code) {
    public Participant on(Memory memory) {
      return Participant.of(heap, memory, mailbox);
    }
  }

  /** Returns the new object. */
  public interface Allocation {
    long run(Participant mutator);
  }

  private final HeapTables heap;
  private final BarrierKind barrierKind;
  private final Barrier barrier;
  private final PlainMemory memory = new PlainMemory(_ -> 0);
  private final List<Actor> actors = new ArrayList<>();
  private final RootSet roots = new RootSet();
  private final Roots statics = roots.create(Roots.Kind.STATICS);
  private final HeapTerms terms;
  private final BlockSplitter splitter;
  private final Participant director;
  private long top = Refs.HEAP_START;

  protected Stage(BarrierKind barrierKind, RegionGrid regions) {
    HeapLayout layout = new HeapLayout(CARDS * CARD_BYTES, CARD_BYTES, false, List.of());
    this.barrierKind = barrierKind;
    heap = HeapTables.of(layout, regions);
    barrier = barrierKind.create(heap);
    terms = new HeapTerms(heap, actors);
    splitter = new BlockSplitter(heap);
    director = stoppedWorld(memory);
    heap.formatFree(memory, top, layout.end());
    for (long cardIndex = 0; cardIndex < layout.cardCount(); cardIndex++) {
      heap.cards().clean(memory, cardIndex);
    }
  }

  /** The participant that works before or after the race, with a mailbox that no actor has. */
  private Participant stoppedWorld(Memory view) {
    return Participant.of(heap, view, HeapLayout.PARTICIPANTS - 1);
  }

  public final HeapTables heap() {
    return heap;
  }

  public final BarrierKind barrierKind() {
    return barrierKind;
  }

  /** The heap as it is when the race begins. */
  public final PlainMemory memory() {
    return memory;
  }

  public final List<Actor> actors() {
    return actors;
  }

  public final HeapTerms terms() {
    return terms;
  }

  protected final RootSet roots() {
    return roots;
  }

  /** Who sets the stage. */
  protected final Participant director() {
    return director;
  }

  // Before the race.

  public final void setPhase(MarkingPhase phase) {
    barrier.setPhase(phase);
  }

  /** A white object that fills a card. */
  public final long object(String name, int slots) {
    return object(name, slots, CARD_BYTES);
  }

  public final long object(String name, int slots, int sizeBytes) {
    long start = top;
    top += sizeBytes;
    int shape = heap.shapes().instanceOfSize(slots, sizeBytes);
    splitter.cutObject(memory, start, top, heap.layout().end(), shape);
    terms.name(start, name);
    return start;
  }

  /** Leaves a free block, and returns the code that allocates an object from its front. */
  public final Allocation freeBlock(int blockBytes, String objectName, int objectBytes) {
    long start = top;
    long end = start + blockBytes;
    top = end;
    splitter.cutFree(memory, start, end, heap.layout().end());
    terms.name(start, objectName);
    if (objectBytes < blockBytes) {
      terms.name(start + objectBytes, "the remainder");
    }
    int shape = heap.shapes().instanceOfSize(0, objectBytes);
    return self -> {
      splitter.cutObject(self.memory(), start, start + objectBytes, end, shape);
      return start;
    };
  }

  /** Names room that holds nothing yet. */
  public final long reserve(String name, int sizeBytes) {
    long start = top;
    top += sizeBytes;
    splitter.cutFree(memory, start, top, heap.layout().end());
    terms.name(start, name);
    return start;
  }

  public final long root(long object) {
    statics.add(Refs.of(object));
    return object;
  }

  /** Stores a reference from before the cycle, which no barrier has to record. */
  public final void link(long holder, long target) {
    memory.set(heap.shapes().field(holder, 0), Refs.of(target));
  }

  /** Dirties a holder's card, as an earlier store into it would have. */
  public final void dirty(long holder) {
    heap.cards().dirty(memory, heap.cards().indexOf(holder));
  }

  public final void thread(String name, Consumer<Participant> code) {
    actors.add(new Actor(name, heap, actors.size(), code));
  }

  // What threads do.

  public final void store(Participant mutator, long holder, int slotIndex, long target) {
    long slot = heap.shapes().field(holder, slotIndex);
    barrier.write(mutator.memory(), mutator, holder, slot, holder, Refs.of(target));
  }

  // After the race.

  /**
   * Stops the world on the memory that a race left, and judges the pause that follows.
   *
   * @param threads each actor's private state, which many executions share and so is only read
   */
  public final @Nullable Fault judge(PlainMemory left, List<Participant> threads) {
    Participant collector = stoppedWorld(left);
    try {
      for (int i = 0; i < threads.size(); i++) {
        Participant mailboxes = actors.get(i).on(left);
        mailboxes.grey().moveTo(left, collector.grey());
        mailboxes.cardLog().moveTo(left, collector.cardLog());
        threads.get(i).grey().stack().copyTo(collector.grey().stack());
        threads.get(i).cardLog().stack().copyTo(collector.cardLog().stack());
        threads.get(i).counters().copy().moveTo(collector.counters());
      }
      return finish(collector);
    } catch (IllegalStateException e) {
      return Fault.of(e, "final pause", terms);
    }
  }

  /** Runs the plan's pause, whose participant has taken over the threads' queues and counts. */
  protected abstract @Nullable Fault finish(Participant collector);

  /** What is wrong with finished marking, of the reachable objects that it had to mark. */
  protected final @Nullable Fault markingFault(Participant collector, LongPredicate needsMark) {
    Memory left = collector.memory();
    List<Long> reachable = reachable(left).stream().filter(needsMark::test).toList();
    for (long object : reachable) {
      if (!heap.marks().isMarked(left, object)) {
        return new Fault(
            "lost_object",
            terms.block(object) + " is reachable, but the final pause leaves it unmarked.");
      }
    }
    for (long object : reachable) {
      CellState state = Header.loadState(left, object);
      if (!state.isBlack()) {
        return new Fault(
            Fault.BROKEN_INVARIANT,
            "%s is left marked and %s on no stack, so the barrier will ignore stores into it."
                .formatted(terms.block(object), state.apiName()));
      }
    }
    long newlyMarked =
        terms.blocks().stream()
            .filter(
                block ->
                    heap.marks().isMarked(left, block) && !heap.marks().isMarked(memory, block))
            .count();
    return collector.counters().get(MARKED_OBJECTS) > newlyMarked
        ? new Fault("double_claim", "Two markers both won the claim on one object.")
        : null;
  }

  /** Shares nothing with the marker, whose work it judges. */
  protected final List<Long> reachable(Memory left) {
    List<Long> found = new ArrayList<>();
    statics.forEach(root -> found.add(Refs.address(root)));
    for (int i = 0; i < found.size(); i++) {
      long object = found.get(i);
      int slots = heap.shapes().slotCount(Header.loadShape(left, object));
      for (int slot = 0; slot < slots; slot++) {
        int ref = left.loadInt(Site.REFERENCE_LOAD, heap.shapes().field(object, slot));
        if (ref != Refs.NULL && !found.contains(Refs.address(ref))) {
          found.add(Refs.address(ref));
        }
      }
    }
    return found;
  }
}
