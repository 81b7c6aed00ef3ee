package dev.heaplab.memory;

import com.carrotsearch.hppc.sorting.QuickSort;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A growable list of ints for one thread's work lists. Past a short prefix it lives off-heap, so a
 * large simulated heap does not need a large Java heap. {@link #clear} gives that memory back.
 */
public final class IntList {
  private static final int USUAL_PREFIX_LIMIT = 1 << 15;

  private final int prefixLimit;

  private int[] prefix = new int[8];
  private @Nullable NativeMemory rest;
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
    } else if (rest == null) {
      rest = new NativeMemory((long) prefixLimit * Integer.BYTES);
    } else if (restOffset(size) == rest.sizeBytes()) {
      try (NativeMemory full = rest) {
        rest = new NativeMemory(full.sizeBytes() * 2);
        rest.copyFrom(full);
      }
    }
    size = Math.incrementExact(size);
    set(size - 1, value);
  }

  public int pop() {
    return get(--size);
  }

  public int get(int index) {
    return index < prefix.length
        ? prefix[index]
        : Objects.requireNonNull(rest).getInt(restOffset(index));
  }

  public void set(int index, int value) {
    if (index < prefix.length) {
      prefix[index] = value;
    } else {
      Objects.requireNonNull(rest).putInt(restOffset(index), value);
    }
  }

  private long restOffset(int index) {
    return (long) (index - prefixLimit) * Integer.BYTES;
  }

  /** Appends this list to another. */
  public void copyTo(IntList other) {
    for (int i = 0; i < size; i++) {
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
    if (rest != null) {
      rest.close();
      rest = null;
    }
  }
}
