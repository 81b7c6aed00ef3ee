package dev.heaplab.metadata;

import dev.heaplab.memory.Memory;
import dev.heaplab.object.CellState;
import dev.heaplab.object.Header;
import dev.heaplab.stats.Counters;

/**
 * What one mutator, marker or collector has to itself: its view of memory, counters and grey
 * objects.
 */
public record Participant(Memory memory, Counters counters, GreyQueue grey) {

  /** Participants that exist at the same time need different mailboxes. */
  public static Participant of(HeapTables heap, Memory memory, int mailboxIndex) {
    return new Participant(
        memory, new Counters(), new GreyQueue(heap.layout().mailbox(mailboxIndex)));
  }

  /** Stores a cell's new state and counts the transition. */
  public void changeState(long object, CellState from, CellState to) {
    Header.storeState(memory, object, to);
    counters.transition(from, to, 1);
  }
}
