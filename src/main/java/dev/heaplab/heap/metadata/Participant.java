package dev.heaplab.heap.metadata;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.stats.Counters;

/**
 * What one mutator, marker or collector has to itself: its view of memory, counters, grey objects,
 * and the indices of the cards that it has dirtied for a refiner.
 */
public record Participant(Memory memory, Counters counters, WorkQueue grey, WorkQueue cardLog) {

  /** Participants that exist at the same time need different indices. */
  public static Participant of(HeapTables heap, Memory memory, int index) {
    return new Participant(
        memory,
        new Counters(),
        new WorkQueue(heap.layout().mailbox(2 * index)),
        new WorkQueue(heap.layout().mailbox(2 * index + 1)));
  }

  /** Stores a cell's new state and counts the transition. */
  public void changeState(long object, CellState from, CellState to) {
    Header.storeState(memory, object, to);
    counters.transition(from, to, 1);
  }
}
