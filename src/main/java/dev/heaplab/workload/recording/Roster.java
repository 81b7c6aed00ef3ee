package dev.heaplab.workload.recording;

import dev.heaplab.heap.memory.IntList;
import java.util.BitSet;
import java.util.List;

/**
 * The clusters that can take stores, in order of birth. Each has a place, until the next is added.
 */
final class Roster {
  static final int NOBODY = -1;

  private static final int BIRTH_SHIFT = 14;
  private static final int LEAST_TO_COMPACT = 1024;

  // By place.
  private final IntList handles = new IntList();
  private final IntList births = new IntList();
  private final IntList watchedSoFar = new IntList();
  private final BitSet live = new BitSet();

  /** By handle, the place plus one; 0 for a cluster that is not here. */
  private final IntList places = new IntList();

  private int liveCount;

  /** The count is that of the watched samples so far, with this one if it is watched. */
  void add(int handle, long birth, long watchedSamples) {
    if (handles.size() > Math.max(LEAST_TO_COMPACT, 2 * liveCount)) {
      compact();
    }
    live.set(handles.size());
    handles.push(handle);
    births.push(clamp(birth >> BIRTH_SHIFT));
    watchedSoFar.push(clamp(watchedSamples));
    ClusterRoots.put(places, handle, handles.size());
    liveCount++;
  }

  private static int clamp(long value) {
    return Math.clamp(value, 0, Integer.MAX_VALUE);
  }

  void remove(int handle) {
    if (handle < places.size() && places.get(handle) != 0) {
      live.clear(places.get(handle) - 1);
      places.set(handle, 0);
      liveCount--;
    }
  }

  private void compact() {
    int kept = 0;
    for (int place = live.nextSetBit(0); place >= 0; place = live.nextSetBit(place + 1)) {
      handles.set(kept, handles.get(place));
      births.set(kept, births.get(place));
      watchedSoFar.set(kept, watchedSoFar.get(place));
      places.set(handles.get(kept), ++kept);
    }
    handles.truncate(kept);
    births.truncate(kept);
    watchedSoFar.truncate(kept);
    live.clear();
    live.set(0, kept);
  }

  /** Places are below this. */
  int size() {
    return handles.size();
  }

  /** {@link #NOBODY} if the place is out of range, or its cluster is dead. */
  int handleAt(int place) {
    return place >= 0 && live.get(place) ? handles.get(place) : NOBODY;
  }

  long birthAt(int place) {
    return (long) births.get(place) << BIRTH_SHIFT;
  }

  /** The place of a watched sample's cluster, or if that is dead of the nearest that is not. */
  int placeOfWatched(long watchedSample) {
    return nearestLive(watchedSoFar, clamp(watchedSample + 1));
  }

  int placeBornNear(long birth) {
    return nearestLive(births, clamp(birth >> BIRTH_SHIFT));
  }

  private int nearestLive(IntList ascending, int key) {
    int low = 0;
    int high = ascending.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ascending.get(middle) < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    int after = live.nextSetBit(low);
    int before = live.previousSetBit(low - 1);
    if (after < 0 || before < 0) {
      return Math.max(after, before);
    }
    return ascending.get(after) - key <= key - ascending.get(before) ? after : before;
  }

  void close() {
    List.of(handles, births, watchedSoFar, places).forEach(IntList::clear);
  }
}
