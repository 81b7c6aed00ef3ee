package dev.heaplab.recorder.agent;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Rows of longs outside the Java heap. It keeps the room of the most rows that it has had. */
final class Table {
  private static final int PAGE_SHIFT = 10;
  private static final int PAGE_ROWS = 1 << PAGE_SHIFT;

  private final int rowBytes;
  private ByteBuffer[] pages = new ByteBuffer[0];
  private int size;

  Table(int columns) {
    rowBytes = columns * Long.BYTES;
  }

  int size() {
    return size;
  }

  /** Returns the new row, whose columns hold anything. */
  int add() {
    if (size == pages.length * PAGE_ROWS) {
      long address = Stub.allocate(PAGE_ROWS * rowBytes);
      if (address == 0) {
        throw new OutOfMemoryError("the machine has no memory left for the recorder's tables");
      }
      pages = Arrays.copyOf(pages, pages.length + 1);
      pages[pages.length - 1] =
          Stub.view(address, PAGE_ROWS * rowBytes).order(ByteOrder.nativeOrder());
    }
    return size++;
  }

  void truncate(int rows) {
    size = rows;
  }

  long get(int row, int column) {
    return page(row).getLong(offset(row) + column * Long.BYTES);
  }

  void set(int row, int column, long value) {
    page(row).putLong(offset(row) + column * Long.BYTES, value);
  }

  void move(int from, int to) {
    for (int at = 0; from != to && at < rowBytes; at += Long.BYTES) {
      page(to).putLong(offset(to) + at, page(from).getLong(offset(from) + at));
    }
  }

  /** The buffer that holds a row, from its {@link #offset} on. */
  ByteBuffer page(int row) {
    return pages[row >>> PAGE_SHIFT];
  }

  int offset(int row) {
    return (row & (PAGE_ROWS - 1)) * rowBytes;
  }
}
