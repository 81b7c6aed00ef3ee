package dev.heaplab.recorder.format;

/** Some {@link Store}s in one window, at most one for each block. It is filled again and again. */
public final class Stores {
  private final int[] stores = new int[Store.MAX_BLOCKS];
  private int size;

  public void clear() {
    size = 0;
  }

  public void add(int store) {
    stores[size++] = store;
  }

  public int size() {
    return size;
  }

  public int get(int index) {
    return stores[index];
  }
}
