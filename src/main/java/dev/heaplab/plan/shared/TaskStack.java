package dev.heaplab.plan.shared;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Refs;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * HotSpot's queue of a worker's tasks: last in, first out, with an overflow that is emptied first.
 */
public final class TaskStack {
  /** A reference array is visited in chunks of so many elements. */
  public static final int CHUNK = 50;

  private static final int INDEX_BITS = Integer.SIZE - 1;
  private static final int CAPACITY = (1 << 17) - 2;

  private long[] tasks = new long[1024];
  private int size;
  private final IntList overflow = new IntList();

  /** The task of visiting an array from an index on. Any other task is an address. */
  public static long chunk(long array, int firstIndex) {
    return Long.MIN_VALUE | Integer.toUnsignedLong(Refs.of(array)) << INDEX_BITS | firstIndex;
  }

  public static boolean isChunk(long task) {
    return task < 0;
  }

  public static long arrayOf(long chunk) {
    return Refs.address((int) (chunk >>> INDEX_BITS));
  }

  public static int firstIndexOf(long chunk) {
    return (int) chunk & Integer.MAX_VALUE;
  }

  /** Without the overflow. */
  public int size() {
    return size;
  }

  public boolean hasOverflow() {
    return !overflow.isEmpty();
  }

  public void push(long task) {
    if (size < tasks.length) {
      tasks[size++] = task;
    } else {
      pushSlow(task);
    }
  }

  private void pushSlow(long task) {
    if (size < CAPACITY) {
      tasks = Arrays.copyOf(tasks, Math.min(CAPACITY, 2 * size));
      tasks[size++] = task;
    } else {
      pushTo(overflow, task);
    }
  }

  private static void pushTo(IntList list, long task) {
    list.push((int) (task >>> Integer.SIZE));
    list.push((int) task);
  }

  private static long popFrom(IntList list) {
    return Integer.toUnsignedLong(list.pop()) | (long) list.pop() << Integer.SIZE;
  }

  /** Moves out up to half of the tasks, as two ints each: the oldest, which stand for most work. */
  public void giveOldest(int most, IntList list) {
    int count = Math.min(most, size / 2);
    for (int i = 0; i < count; i++) {
      pushTo(list, tasks[i]);
    }
    size -= count;
    System.arraycopy(tasks, size, tasks, 0, count);
  }

  /** Takes what another stack has given. */
  public void takeAll(IntList list) {
    while (!list.isEmpty()) {
      push(popFrom(list));
    }
  }

  public long pop() {
    return tasks[--size];
  }

  public long peek() {
    return tasks[size - 1];
  }

  /**
   * How many tasks from the top, up to a limit, are slots of which each lies just below the last.
   */
  public int rowLength(int most) {
    long top = peek();
    if (isChunk(top)) {
      return 0;
    }
    int length = 1;
    while (length < most && tasks[size - 1 - length] == top - (long) length * Refs.BYTES) {
      length++;
    }
    return length;
  }

  public void drop(int count) {
    size -= count;
  }

  /** Moves overflowed tasks back while they fit, and hands over those that do not. */
  public void emptyOverflow(LongConsumer perform) {
    while (hasOverflow()) {
      long task = popFrom(overflow);
      if (size < CAPACITY) {
        push(task);
      } else {
        perform.accept(task);
      }
    }
    overflow.clear();
  }
}
