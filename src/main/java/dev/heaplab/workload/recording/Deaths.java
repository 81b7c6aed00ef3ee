package dev.heaplab.workload.recording;

import java.util.Arrays;

/** The handles of clusters, soonest death first: a binary heap in two arrays. */
final class Deaths {
  private long[] times = new long[1024];
  private int[] handles = new int[times.length];
  private int size;

  void add(long time, int handle) {
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      handles = Arrays.copyOf(handles, 2 * size);
    }
    int at = size++;
    for (int parent = (at - 1) / 2; at > 0 && times[parent] > time; parent = (at - 1) / 2) {
      put(at, times[parent], handles[parent]);
      at = parent;
    }
    put(at, time, handle);
  }

  boolean isDue(long clock) {
    return size > 0 && times[0] <= clock;
  }

  int removeFirst() {
    int first = handles[0];
    size--;
    int at = 0;
    for (int child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && times[child + 1] < times[child]) {
        child++;
      }
      if (times[child] >= times[size]) {
        break;
      }
      put(at, times[child], handles[child]);
      at = child;
    }
    put(at, times[size], handles[size]);
    return first;
  }

  private void put(int at, long time, int handle) {
    times[at] = time;
    handles[at] = handle;
  }
}
