package dev.heaplab.heap.verify;

import dev.heaplab.heap.memory.Bitmap;
import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Workspace;
import dev.heaplab.heap.stats.SpaceUsage;

/**
 * One bit for each word of a heap's ranges that are in use, so that a verifier's cost follows the
 * heap's contents and not its maximum. Any other address has a clear bit.
 */
final class SparseBits implements AutoCloseable {
  private static final int PAGE_SHIFT = 18;
  private static final long PAGE_BYTES = 1L << PAGE_SHIFT;

  /** For each page of the heap, its place in the bitmap. Those not in use share place 0. */
  private int[] places = {};

  private long spanBytes;
  private NativeMemory scratch = Workspace.borrow(Bitmap.bytesFor(PAGE_BYTES));
  private Bitmap bits = new Bitmap(scratch, 0);

  /** For each cell of the bitmap, the bits that are set below it. */
  private final IntList setBelowCell = new IntList();

  /** Starts afresh, with clear bits for the ranges as they are now. */
  void cover(HeapView view) {
    places = new int[page(view.parts().heap().layout().end()) + 1];
    int count = 1;
    for (SpaceUsage range : view.ranges()) {
      int end = range.extentBytes() == 0 ? 0 : page(range.top() - 1) + 1;
      for (int page = page(range.start()); page < end; page++) {
        places[page] = places[page] == 0 ? count++ : places[page];
      }
    }
    spanBytes = count * PAGE_BYTES;
    setBelowCell.clear();
    if (Bitmap.bytesFor(spanBytes) > scratch.sizeBytes()) {
      scratch.close();
      scratch = Workspace.borrow(Bitmap.bytesFor(spanBytes));
      bits = new Bitmap(scratch, 0);
    }
    bits.clearCells(0, spanBytes);
  }

  private static int page(long address) {
    return (int) (address >>> PAGE_SHIFT);
  }

  private long locate(long address) {
    return (long) places[page(address)] << PAGE_SHIFT | (address & (PAGE_BYTES - 1));
  }

  boolean get(long address) {
    return page(address) < places.length && bits.get(locate(address));
  }

  /** For an address in use. */
  void set(long address) {
    bits.set(locate(address));
  }

  /** The number of set bits below an address. None may be set after the first call. */
  int rank(long address) {
    if (setBelowCell.isEmpty()) {
      countCells();
    }
    long place = locate(address);
    return setBelowCell.get((int) (place / Bitmap.CELL_SPAN_BYTES)) + bits.countBelowInCell(place);
  }

  private void countCells() {
    int count = 0;
    for (long cell = 0; cell < spanBytes; cell += Bitmap.CELL_SPAN_BYTES) {
      setBelowCell.push(count);
      count += bits.countInCell(cell);
    }
  }

  @Override
  public void close() {
    setBelowCell.clear();
    scratch.close();
  }
}
