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
  private static final int PREFIX_LIMIT = 1 << 15;

  private int[] prefix = new int[8];
  private @Nullable NativeMemory rest;
  private int size;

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
    if (size < PREFIX_LIMIT) {
      prefix = Arrays.copyOf(prefix, size * 2);
    } else if (rest == null) {
      rest = new NativeMemory((long) PREFIX_LIMIT * Integer.BYTES);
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

  private static long restOffset(int index) {
    return (long) (index - PREFIX_LIMIT) * Integer.BYTES;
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
