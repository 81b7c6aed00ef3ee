package dev.heaplab.plan.parallel.copying;

import static dev.heaplab.heap.object.Refs.WORD_BYTES;
import static dev.heaplab.heap.space.MutatorState.NO_ROOM;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;

/** What a worker does to an object that others may reach too. The checker runs this very code. */
public final class Forwarder {
  /** What is a worker's own, and so cannot race. */
  public interface Worker {
    /** Room for a copy in to-space or in old, or {@code NO_ROOM}. */
    long allocate(long sizeBytes, int age);

    /** Takes back the room of a copy that lost. */
    void undo(long copy, long sizeBytes);

    void copied(long copy, int shape, long sizeBytes);

    /** It has claimed an object that found no room, whose header was this. */
    void stranded(long object, int mark, int shape);

    /** A slot in old still points into young. */
    void remember(long slot);
  }

  private final Memory memory;
  private final Shapes shapes;
  private final long youngStart;
  private final Worker worker;

  public Forwarder(Memory memory, Shapes shapes, long youngStart, Worker worker) {
    this.memory = memory;
    this.shapes = shapes;
    this.youngStart = youngStart;
    this.worker = worker;
  }

  /** Points a slot at where its young object is now. */
  public void update(long slot) {
    int moved = forward(memory.loadInt(Site.COPY_LOAD, slot));
    memory.storeInt(Site.COPY_STORE, slot, moved);
    if (slot < youngStart && isWhite(moved)) {
      worker.remember(slot);
    }
  }

  /** The one place where a worker reads a copy that may be another's. A stale read loses a slot. */
  private boolean isWhite(int copy) {
    return (byte) memory.loadInt(Site.STATE_LOAD, Refs.address(copy)) == CellState.NEW_WHITE.code();
  }

  /** Returns where a young object is now, copying it if nobody has. */
  public int forward(int ref) {
    long object = Refs.address(ref);
    // Partner: the winner's FORWARD_CAS. Without acquire, its copy can be read before it is
    // written.
    int mark = memory.loadInt(Site.FORWARD_LOAD, object);
    return Header.isForwarded(mark) ? Header.forwardee(mark) : copyAndClaim(object, mark);
  }

  private int copyAndClaim(long object, int mark) {
    int shape = memory.loadInt(Site.COPY_LOAD, object + Header.SHAPE_OFFSET);
    long sizeBytes = shapes.sizeBytes(shape);
    long copy = worker.allocate(sizeBytes, Header.age(mark));
    if (copy == NO_ROOM) {
      return strand(object, mark, shape);
    }
    // Its slots are visited at once, so an old copy is black from the start.
    long header =
        copy < youngStart
            ? Header.of(shape, CellState.NEW_BLACK, 0)
            : Header.of(shape, CellState.NEW_WHITE, Math.min(Header.age(mark) + 1, Header.MAX_AGE));
    memory.storeInt(Site.STATE_STORE, copy, (int) header);
    memory.storeInt(Site.COPY_STORE, copy + Header.SHAPE_OFFSET, shape);
    memory.copyWords(object + WORD_BYTES, copy + WORD_BYTES, sizeBytes - WORD_BYTES);
    int found = claim(object, mark, copy);
    if (found != mark) {
      worker.undo(copy, sizeBytes);
      return Header.forwardee(found);
    }
    worker.copied(copy, shape, sizeBytes);
    return Refs.of(copy);
  }

  private int strand(long object, int mark, int shape) {
    int found = claim(object, mark, object);
    if (found != mark) {
      return Header.forwardee(found);
    }
    worker.stranded(object, mark, shape);
    return Refs.of(object);
  }

  /** Returns the mark that it found, which is the winner's if this claim has lost. */
  private int claim(long object, int mark, long copy) {
    // Partners: FORWARD_LOAD, and a loser's FORWARD_CAS_FAILURE. Without release, they can see the
    // new mark before the copy. With a plain store, each worker would keep a copy of its own.
    return memory.compareAndExchange(
        Site.FORWARD_CAS,
        Site.FORWARD_CAS_FAILURE,
        object,
        mark,
        Header.forwardingMark(Refs.of(copy)));
  }
}
