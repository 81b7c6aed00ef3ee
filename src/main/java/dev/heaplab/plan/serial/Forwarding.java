package dev.heaplab.plan.serial;

import static dev.heaplab.heap.object.Refs.WORD_BYTES;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.memory.Bitmap;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.SideTable;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.BumpSpace;
import java.util.Arrays;
import java.util.List;

/**
 * Where each live object slides to. Its <em>rank</em> is the number of live bytes before it in
 * compaction order: a table entry for its cell of the bitmap, plus the bits below it in that cell.
 * Ranks fill the old space, and spill into the next space at the first object that does not fit.
 */
final class Forwarding {
  /** An int for each cell of the mark bitmap. */
  static final SideTable TABLE =
      new SideTable("forwarding_table", layout -> Bitmap.bytesFor(layout.end()) / 2);

  private final NativeMemory memory;
  private final Bitmap live;
  private final long tableBase;
  private final List<BumpSpace> spaces;

  /** For each space, the first rank that goes into it; then the total. */
  private final long[] firstRank;

  /** For each space, the address of that rank. */
  private final long[] bottom;

  Forwarding(HeapParts parts, Generations generations, Bitmap live) {
    this.live = live;
    memory = parts.memory();
    tableBase = parts.heap().layout().base(TABLE);
    spaces = generations.inCompactionOrder();
    bottom = spaces.stream().mapToLong(BumpSpace::start).toArray();
    bottom[0] = generations.permanentEnd;
    long liveBytes = fillTable();
    firstRank = new long[spaces.size() + 1];
    Arrays.fill(firstRank, 1, firstRank.length, liveBytes);
    if (bottom[0] + liveBytes > generations.old.end()) {
      findSpills(parts.heap().shapes());
    }
  }

  private long fillTable() {
    long words = 0;
    for (BumpSpace space : spaces) {
      for (long span = space.start(); span < space.top(); span += Bitmap.CELL_SPAN_BYTES) {
        memory.putInt(entry(span), (int) words);
        words += live.countInCell(span);
      }
    }
    return words * WORD_BYTES;
  }

  private void findSpills(Shapes shapes) {
    int target = 0;
    long rank = 0;
    for (BumpSpace space : spaces) {
      long object = live.nextSet(space.start(), space.top());
      while (object < space.top()) {
        memory.stopIfAbandoned();
        long sizeBytes = shapes.sizeBytes(memory.getInt(object + Header.SHAPE_OFFSET));
        while (bottom[target] + rank - firstRank[target] + sizeBytes > spaces.get(target).end()) {
          firstRank[++target] = rank;
        }
        rank += sizeBytes;
        object = live.nextSet(object + sizeBytes, space.top());
      }
    }
  }

  private long entry(long address) {
    return tableBase + (address / Bitmap.CELL_SPAN_BYTES) * Integer.BYTES;
  }

  long newAddress(long object) {
    long words =
        Integer.toUnsignedLong(memory.getInt(entry(object))) + live.countBelowInCell(object);
    long rank = words * WORD_BYTES;
    int target = 0;
    while (rank >= firstRank[target + 1]) {
      target++;
    }
    return bottom[target] + rank - firstRank[target];
  }

  int newRef(int ref) {
    return Refs.of(newAddress(Refs.address(ref)));
  }

  /** Sets each space's top to what it is once everything has moved. */
  void setTops() {
    for (int i = 0; i < spaces.size(); i++) {
      spaces.get(i).setTop(bottom[i] + firstRank[i + 1] - firstRank[i]);
    }
  }
}
