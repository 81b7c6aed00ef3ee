package dev.heaplab.plan.shared;

import static dev.heaplab.heap.memory.Bitmap.CELL_SPAN_BYTES;
import static dev.heaplab.heap.object.Refs.WORD_BYTES;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.memory.Bitmap;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.SideTable;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.BumpSpace;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * Where each live object slides to (Kermany and Petrank, 2006). Its <em>rank</em> is the number of
 * live bytes before it in compaction order: a table entry for its cell of the bitmap, plus the bits
 * below it in that cell. A <em>route</em> sends consecutive ranks to consecutive addresses.
 */
public final class Forwarding {
  /** An int for each cell of the mark bitmap. */
  public static final SideTable TABLE =
      new SideTable("forwarding_table", layout -> Bitmap.bytesFor(layout.end()) / 2);

  private static final int INDEX_SHIFT = 20;

  private final NativeMemory memory;
  private final Shapes shapes;
  private final Bitmap live;
  private final long tableBase;
  private final long liveBytes;

  /** From a route's first rank to its first address. */
  private final NavigableMap<Long, Long> routes = new TreeMap<>();

  private long[] firstRanks = {};
  private long[] distances = {};

  /** For each MiB of ranks, the route that its first takes. */
  private int[] routeIndex = {};

  Forwarding(HeapParts parts, Bitmap live, List<SlidingCompaction.Range> ranges) {
    this.live = live;
    memory = parts.memory();
    shapes = parts.heap().shapes();
    tableBase = parts.heap().layout().base(TABLE);
    long words = 0;
    for (SlidingCompaction.Range range : ranges) {
      for (long cell = range.from() & -CELL_SPAN_BYTES;
          cell < range.to();
          cell += CELL_SPAN_BYTES) {
        memory.putInt(entry(cell), (int) words);
        words += live.countInCell(cell);
      }
    }
    liveBytes = words * WORD_BYTES;
  }

  /**
   * Gives the live objects of {@code [from, to)} room in a space, for as long as they fit. Returns
   * the first that does not, or {@code to}.
   */
  public long pack(long from, long to, BumpSpace destination) {
    long first = live.nextSet(from, to);
    long bytes = live.setBytes(first, to);
    long rest = to;
    if (bytes > destination.freeBytes()) {
      bytes = 0;
      for (rest = first; bytes + sizeOf(rest) <= destination.freeBytes(); ) {
        memory.stopIfAbandoned();
        bytes += sizeOf(rest);
        rest = live.nextSet(rest + sizeOf(rest), to);
      }
    }
    if (bytes > 0) {
      routes.put(rank(first), destination.bump(bytes));
    }
    return rest;
  }

  private long sizeOf(long object) {
    return shapes.sizeBytes(memory.getInt(object + Header.SHAPE_OFFSET));
  }

  /** Once every live object has been packed. */
  void index() {
    firstRanks =
        LongStream.concat(
                routes.keySet().stream().mapToLong(rank -> rank), LongStream.of(liveBytes))
            .toArray();
    distances =
        routes.entrySet().stream().mapToLong(route -> route.getValue() - route.getKey()).toArray();
    routeIndex = new int[(int) Math.ceilDiv(liveBytes, 1L << INDEX_SHIFT)];
    for (int i = 1; i < routeIndex.length; i++) {
      routeIndex[i] = routeOf((long) i << INDEX_SHIFT, routeIndex[i - 1]);
    }
  }

  private int routeOf(long rank, int earliest) {
    int route = earliest;
    while (rank >= firstRanks[route + 1]) {
      route++;
    }
    return route;
  }

  private long entry(long address) {
    return tableBase + (address / CELL_SPAN_BYTES) * Integer.BYTES;
  }

  private long rank(long object) {
    return (Integer.toUnsignedLong(memory.getInt(entry(object))) + live.countBelowInCell(object))
        * WORD_BYTES;
  }

  long newAddress(long object) {
    long rank = rank(object);
    return rank + distances[routeOf(rank, routeIndex[(int) (rank >>> INDEX_SHIFT)])];
  }

  int newRef(int ref) {
    return Refs.of(newAddress(Refs.address(ref)));
  }
}
