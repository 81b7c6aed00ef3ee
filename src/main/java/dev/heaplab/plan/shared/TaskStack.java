package dev.heaplab.plan.shared;

import dev.heaplab.heap.memory.IntList;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * HotSpot's queue of a worker's tasks: last in, first out, with an overflow that is emptied first.
 */
public final class TaskStack {
  private static final int CAPACITY = (1 << 17) - 2;

  private long[] tasks = new long[1024];
  private int size;
  private final IntList overflow = new IntList();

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
      overflow.push((int) (task >>> Integer.SIZE));
      overflow.push((int) task);
    }
  }

  public long pop() {
    return tasks[--size];
  }

  /** Moves overflowed tasks back while they fit, and hands over those that do not. */
  public void emptyOverflow(LongConsumer perform) {
    while (hasOverflow()) {
      long task = Integer.toUnsignedLong(overflow.pop()) | (long) overflow.pop() << Integer.SIZE;
      if (size < CAPACITY) {
        push(task);
      } else {
        perform.accept(task);
      }
    }
    overflow.clear();
  }
}
