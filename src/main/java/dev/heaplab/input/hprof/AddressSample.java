package dev.heaplab.input.hprof;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Tells how wide the dumped JVM's references were. HotSpot's object ids are addresses, so the gap
 * to the next id is at least an object's true size, and is that size wherever objects are packed.
 */
final class AddressSample {
  private static final int MAX_OBJECTS = 1 << 16;

  /** With fewer, headers and padding could hide the difference between the two widths. */
  private static final int MIN_SLOTS = 4;

  private static final int LEAST_HEADER_BYTES = 8;

  /** An array's header without compressed class pointers, and padding. */
  private static final int MOST_OVERHEAD_BYTES = 32;

  private static final int MIN_WITNESSES = 10;

  private record Placed(long address, int slots, long primitiveBytes) {}

  private final List<Placed> objects = new ArrayList<>();

  boolean isFull() {
    return objects.size() == MAX_OBJECTS;
  }

  void add(long id, int slots, long primitiveBytes) {
    if (!isFull()) {
      objects.add(new Placed(id, slots, primitiveBytes));
    }
  }

  /**
   * Whether many objects fill their gaps with 8-byte references, and none would overlap the next.
   */
  boolean showsWideReferences() {
    objects.sort(Comparator.comparingLong(Placed::address));
    int witnesses = 0;
    for (int i = 0; i + 1 < objects.size(); i++) {
      Placed object = objects.get(i);
      long gap = objects.get(i + 1).address() - object.address();
      long overhead = gap - object.primitiveBytes() - (long) object.slots() * Long.BYTES;
      if (object.slots() >= MIN_SLOTS && overhead < LEAST_HEADER_BYTES) {
        return false;
      }
      witnesses += object.slots() >= MIN_SLOTS && overhead <= MOST_OVERHEAD_BYTES ? 1 : 0;
    }
    return witnesses >= MIN_WITNESSES;
  }
}
