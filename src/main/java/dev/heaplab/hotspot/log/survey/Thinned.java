package dev.heaplab.hotspot.log.survey;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Every n-th item of a series, with n doubling so that their number stays bounded. */
final class Thinned<T> {
  private static final int MAX_ITEMS = 256;

  private final List<T> items = new ArrayList<>();
  private long stride = 1;
  private long seen;

  void add(T item) {
    if (seen++ % stride != 0) {
      return;
    }
    if (items.size() == MAX_ITEMS) {
      List<T> kept = IntStream.range(0, MAX_ITEMS / 2).mapToObj(i -> items.get(2 * i)).toList();
      items.clear();
      items.addAll(kept);
      stride *= 2;
    }
    items.add(item);
  }

  List<T> items() {
    return List.copyOf(items);
  }
}
