package dev.heaplab.heap.memory;

import com.carrotsearch.hppc.sorting.QuickSort;
import java.util.Arrays;

/**
 * A growable list of ints for one thread's work lists. Past a short prefix it lives in the {@link
 * Workspace}, so a large simulated heap does not need a large Java heap. {@link #clear} gives that
 * memory back.
 */
public final class IntList {
  private static final int USUAL_PREFIX_LIMIT = 1 << 15;

  /** The first block doubles up to this size. Further ones have it, so that nothing is copied. */
  private static final int BLOCK_SHIFT = 22;

  private static final int BLOCK_INTS = 1 << BLOCK_SHIFT;
  private static final NativeMemory[] NO_BLOCKS = {};

  private final int prefixLimit;

  private int[] prefix = new int[8];
  private NativeMemory[] blocks = NO_BLOCKS;
  private int size;

  public IntList() {
    this(USUAL_PREFIX_LIMIT);
  }

  /** For a list of which there may be thousands. The limit is a power of two, from 8. */
  public IntList(int prefixLimit) {
    this.prefixLimit = prefixLimit;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public void push(int value) {
    if (size < prefix.length) {
      prefix[size++] = value;
    } else {
      pushSlow(value);
    }
  }

  private void pushSlow(int value) {
    if (size < prefixLimit) {
      prefix = Arrays.copyOf(prefix, size * 2);
    } else {
      makeRoom(size - prefixLimit);
    }
    size = Math.incrementExact(size);
    set(size - 1, value);
  }

  private void makeRoom(int restIndex) {
    int block = restIndex >>> BLOCK_SHIFT;
    if (block == blocks.length) {
      NativeMemory added =
          Workspace.borrow((long) (block == 0 ? prefixLimit : BLOCK_INTS) * Integer.BYTES);
      blocks = Arrays.copyOf(blocks, block + 1);
      blocks[block] = added;
    } else if (offset(restIndex) == blocks[block].sizeBytes()) {
      NativeMemory larger = Workspace.borrow(blocks[block].sizeBytes() * 2);
      larger.copyFrom(blocks[block]);
      blocks[block].close();
      blocks[block] = larger;
    }
  }

  /** Drops the entries from an index on, and keeps their room. */
  public void truncate(int newSize) {
    size = newSize;
  }

  public int pop() {
    return get(--size);
  }

  public int get(int index) {
    return index < prefix.length
        ? prefix[index]
        : blocks[(index - prefixLimit) >>> BLOCK_SHIFT].getInt(offset(index - prefixLimit));
  }

  public void set(int index, int value) {
    if (index < prefix.length) {
      prefix[index] = value;
    } else {
      blocks[(index - prefixLimit) >>> BLOCK_SHIFT].putInt(offset(index - prefixLimit), value);
    }
  }

  private static long offset(int restIndex) {
    return (long) (restIndex & (BLOCK_INTS - 1)) * Integer.BYTES;
  }

  /** Appends this list to another. */
  public void copyTo(IntList other) {
    int atOnce = Math.clamp(other.prefix.length - other.size, 0, Math.min(size, prefix.length));
    if (atOnce > 0) {
      System.arraycopy(prefix, 0, other.prefix, other.size, atOnce);
      other.size += atOnce;
    }
    for (int i = atOnce; i < size; i++) {
      other.push(get(i));
    }
  }

  /** Appends this list to another, and empties it. */
  public void moveTo(IntList other) {
    copyTo(other);
    clear();
  }

  public void sortUnsigned() {
    QuickSort.sort(0, size, (i, j) -> Integer.compareUnsigned(get(i), get(j)), this::swap);
  }

  /** Whether a list that {@link #sortUnsigned} has sorted holds a value. */
  public boolean sortedContains(int value) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (Integer.compareUnsigned(get(middle), value) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < size && get(low) == value;
  }

  private int swap(int i, int j) {
    int first = get(i);
    set(i, get(j));
    set(j, first);
    return 0;
  }

  public void clear() {
    size = 0;
    for (NativeMemory block : blocks) {
      block.close();
    }
    blocks = NO_BLOCKS;
  }
}
