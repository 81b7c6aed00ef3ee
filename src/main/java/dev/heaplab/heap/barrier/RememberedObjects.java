package dev.heaplab.heap.barrier;

import static dev.heaplab.heap.stats.Counter.RESCANNED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.RESCANNED_SLOTS;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.BumpSpace;

/** The {@code OldGrey} objects on the collector's queue as a remembered set. */
final class RememberedObjects implements RememberedSet {
  private final NativeMemory memory;
  private final Shapes shapes;
  private final Participant collector;
  private final IntList queued;
  private final IntList draining = new IntList();

  RememberedObjects(HeapTables heap, NativeMemory memory, Participant collector) {
    this.memory = memory;
    this.collector = collector;
    shapes = heap.shapes();
    queued = collector.grey().stack();
  }

  @Override
  public void drain(long oldTop, Scanner scanner) {
    queued.moveTo(draining);
    // In address order, objects are copied exactly as with cards, so barriers can be compared.
    draining.sortUnsigned();
    for (int i = 0; i < draining.size(); i++) {
      // Two mutators that race on one object can both queue it.
      if (i == 0 || draining.get(i) != draining.get(i - 1)) {
        rescan(Refs.address(draining.get(i)), scanner);
      }
    }
    draining.clear();
  }

  private void rescan(long object, Scanner scanner) {
    int shape = Header.loadShape(memory, object);
    collector.changeState(object, CellState.OLD_GREY, CellState.OLD_BLACK);
    collector.counters().increment(RESCANNED_OBJECTS);
    collector.counters().add(RESCANNED_SLOTS, shapes.slotCount(shape));
    scanner.scanOld(object, shapes.firstSlot(object, shape), shapes.slotsEnd(object, shape));
  }

  @Override
  public void add(long holder, long slot) {
    CellState state = Header.loadState(memory, holder);
    if (state.isBlack()) {
      collector.changeState(holder, state, CellState.OLD_GREY);
      queued.push(Refs.of(holder));
    }
  }

  @Override
  public void rebuild(BumpSpace old, boolean youngIsEmpty) {
    queued.clear();
    long object = youngIsEmpty ? old.top() : old.start();
    while (object < old.top()) {
      int shape = Header.loadShape(memory, object);
      long end = shapes.slotsEnd(object, shape);
      for (long slot = shapes.firstSlot(object, shape); slot < end; slot += Refs.BYTES) {
        if (Refs.address(memory.getInt(slot)) >= old.end()) {
          add(object, slot);
        }
      }
      object += shapes.sizeBytes(shape);
    }
  }
}
