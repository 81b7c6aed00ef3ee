package dev.heaplab.plan.parallel.copying;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import java.util.function.LongUnaryOperator;

/** To-space or old, from which all workers take their PLABs. */
final class Destination {
  private final HeapParts parts;
  private final LongUnaryOperator space;
  final boolean isOld;
  final long plabBytes;

  /** Room for a filler at each PLAB's end. */
  final long reserveBytes;

  private long wastedBytes;

  /** {@code space} gives the address of so many bytes, or {@code NO_ROOM}. */
  Destination(HeapParts parts, LongUnaryOperator space, boolean isOld, long plabWords) {
    this.parts = parts;
    this.space = space;
    this.isOld = isOld;
    plabBytes = plabWords * Refs.WORD_BYTES;
    Shapes shapes = parts.heap().shapes();
    reserveBytes = shapes.sizeBytes(shapes.instance(0, 0));
  }

  synchronized long take(long sizeBytes) {
    parts.memory().stopIfAbandoned();
    return space.applyAsLong(sizeBytes);
  }

  /** Makes a range that holds no copy parsable. It counts as used. */
  synchronized void waste(long from, long to) {
    wastedBytes += to - from;
    Header.storeShape(parts.memory(), from, Shapes.free(to - from));
    if (isOld) {
      parts.heap().bot().record(parts.memory(), from, to);
    }
  }

  synchronized long wastedBytes() {
    return wastedBytes;
  }
}
