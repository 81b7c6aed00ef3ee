package dev.heaplab.check.scenario;

import dev.heaplab.barrier.Barrier;
import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.barrier.MarkingPhase;
import dev.heaplab.collector.concurrent.BlockSplitter;
import dev.heaplab.collector.concurrent.CardCleaner;
import dev.heaplab.collector.concurrent.Marker;
import dev.heaplab.heap.Heap;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.Participant;
import dev.heaplab.heap.Refs;
import dev.heaplab.memory.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A small heap in the middle of a young cycle, and the threads that are about to race on it. */
final class Stage {
  /**
   * As much as one cell of mark bits covers. Objects of this size share neither a card nor a cell,
   * so nothing synchronises their threads by accident.
   */
  static final int CARD_BYTES = 256;

  static final int CARDS = 4;

  /** A thread. Its code runs many times, and so may change nothing but its participant. */
  record Actor(String name, Heap heap, int mailbox, Consumer<Participant> code) {
    Participant on(Memory memory) {
      return Participant.of(heap, memory, mailbox);
    }
  }

  final Heap heap = Heap.of(new HeapLayout(CARDS * CARD_BYTES, CARD_BYTES, false));
  final PlainMemory memory = new PlainMemory(_ -> 0);
  final List<Actor> actors = new ArrayList<>();
  final List<Long> roots = new ArrayList<>();
  final HeapTerms terms = new HeapTerms(heap, actors);

  final boolean usesCards;

  private final Barrier barrier;
  private final BlockSplitter splitter = new BlockSplitter(heap);
  private final Participant director = stoppedWorld(memory);
  private long top = HeapLayout.START;

  Stage(BarrierKind kind) {
    heap.formatFree(memory, top, heap.layout().end());
    for (long cardIndex = 0; cardIndex < CARDS; cardIndex++) {
      heap.cards().clean(memory, cardIndex);
    }
    usesCards = kind.usesCards();
    barrier = kind.create(heap);
    barrier.setPhase(MarkingPhase.YOUNG);
  }

  /** The participant that works before and after the race, with a mailbox that no actor has. */
  Participant stoppedWorld(Memory view) {
    return Participant.of(heap, view, HeapLayout.MAILBOXES - 1);
  }

  // Before the race.

  /** A white object that fills a card. */
  long object(String name, int slots) {
    return object(name, slots, CARD_BYTES);
  }

  long object(String name, int slots, int sizeBytes) {
    long start = top;
    top += sizeBytes;
    int shape = heap.shapes().instanceOfSize(slots, sizeBytes);
    splitter.cutObject(memory, start, top, heap.layout().end(), shape);
    terms.name(start, name);
    return start;
  }

  /** Leaves a free block, and returns the code that allocates an object from its front. */
  Allocation freeBlock(int blockBytes, String objectName, int objectBytes) {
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

  /** Returns the new object. */
  interface Allocation {
    long run(Participant mutator);
  }

  long root(long object) {
    roots.add(object);
    return object;
  }

  /** Marks an object. Some marker must then be given it to {@link #scan}. */
  long grey(long object) {
    new Marker(heap, director).claim(Refs.of(object));
    director.grey().stack().clear();
    return object;
  }

  long black(long object) {
    scan(director, grey(object));
    return object;
  }

  /** Stores a reference from before the cycle, which no barrier has to record. */
  void link(long holder, long target) {
    memory.set(heap.shapes().field(holder, 0), Refs.of(target));
  }

  /** Dirties a holder's card, as an earlier store into it would have. */
  void dirty(long holder) {
    heap.cards().dirty(memory, heap.cards().indexOf(holder));
  }

  /** Starts a full cycle, which voids the marks and leaves the states. */
  void startFullCycle() {
    for (long address = HeapLayout.START; address < top; address += CARD_BYTES) {
      memory.set(heap.marks().cell(address), 0);
    }
    barrier.setPhase(MarkingPhase.FULL);
  }

  void thread(String name, Consumer<Participant> code) {
    actors.add(new Actor(name, heap, actors.size(), code));
  }

  // What threads do.

  void store(Participant mutator, long holder, int slotIndex, long target) {
    long slot = heap.shapes().field(holder, slotIndex);
    barrier.write(mutator.memory(), mutator, holder, slot, holder, Refs.of(target));
  }

  /** Scans an object that was on this marker's stack when the race began. */
  void scan(Participant marker, long greyObject) {
    marker.grey().stack().push(Refs.of(greyObject));
    scanNext(marker);
  }

  void scanNext(Participant marker) {
    new Marker(heap, marker).scanNext();
  }

  void claimAndScan(Participant marker, long object) {
    new Marker(heap, marker).claim(Refs.of(object));
    scanNext(marker);
  }

  void cleanCardOf(Participant cleaner, long holder) {
    long cardIndex = heap.cards().indexOf(holder);
    new CardCleaner(heap, new Marker(heap, cleaner)).clean(cardIndex, cardIndex + 1);
  }

  /** Offers all of a thread's grey objects to the others. */
  void share(Participant owner) {
    owner.grey().share(owner.memory(), owner.grey().stack().size());
  }

  /** Takes the first thread's packet, if it has offered one, and scans an object from it. */
  void takeAndScan(Participant marker) {
    actors.getFirst().on(marker.memory()).grey().takePacket(marker.memory(), marker.grey());
    scanNext(marker);
  }
}
