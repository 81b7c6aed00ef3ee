package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.Store;
import dev.heaplab.recorder.journal.Orders;
import java.nio.ByteBuffer;
import java.util.function.LongUnaryOperator;

/**
 * Tells what was stored in a block of the heap, by comparing it with an earlier copy. It does not
 * know where objects start, so any word that could be a reference counts as one.
 */
final class Blocks {
  static final long NOT_YOUNG = -1;
  static final long UNKNOWN_BIRTH = Long.MIN_VALUE / 2;

  /** An old object of this age is so only because the recorder has forced a full collection. */
  private static final long YOUNG_BYTES = (Orders.TENURING_THRESHOLD + 1L) * Orders.SPACE_BYTES;

  /** At this distance, two objects are as likely as not to lie in different regions of G1. */
  private static final long FAR_BYTES = 512 << 10;

  private final SerialHeap heap;

  /** The times of the last collections, the latest first. */
  private final long[] collectedAt = new long[Orders.TENURING_THRESHOLD + 1];

  /** The birth of the old object at an address, or {@link #UNKNOWN_BIRTH}. */
  private final LongUnaryOperator birthInOld;

  Blocks(SerialHeap heap, LongUnaryOperator birthInOld) {
    this.heap = heap;
    this.birthInOld = birthInOld;
  }

  void collected(long clock) {
    System.arraycopy(collectedAt, 0, collectedAt, 1, collectedAt.length - 1);
    collectedAt[0] = clock;
  }

  /** In bytes allocated, or {@link #NOT_YOUNG}. */
  long ageOf(long target, long clock) {
    if (target % Long.BYTES != 0) {
      return NOT_YOUNG;
    }
    if (heap.isInEden(target)) {
      return Math.min(heap.edenTop - target, clock - collectedAt[0]);
    }
    int age = heap.isSurvivor(target) ? heap.ageOf(target) : 0;
    return age < 1 || age >= collectedAt.length
        ? NOT_YOUNG
        : clock - (collectedAt[age - 1] + collectedAt[age]) / 2;
  }

  /**
   * The {@link Store} that sums up how some bytes differ from their copy, or -1 if they do not.
   *
   * @param bytes the block's, or more
   */
  int compare(int block, long address, int bytes, ByteBuffer copy, int copyOffset, long clock) {
    int firstChanged = -1;
    long youngest = Long.MAX_VALUE;
    boolean storedYoung = false;
    boolean droppedYoung = false;
    boolean far = false;
    for (int at = 0; at < bytes; at += Format.REFERENCE_BYTES) {
      int now = heap.memory.getInt(address + at);
      int before = copy.getInt(copyOffset + at);
      long target = heap.decode(now);
      long age = now != before || at < Store.BLOCK_BYTES ? ageOf(target, clock) : NOT_YOUNG;
      if (now != before && target % Long.BYTES == 0 && heap.isOld(target)) {
        long oldAge = clock - birthInOld.applyAsLong(target);
        age = oldAge < YOUNG_BYTES ? oldAge : NOT_YOUNG;
      }
      youngest = age == NOT_YOUNG ? youngest : Math.min(youngest, age);
      if (now != before) {
        firstChanged = firstChanged < 0 ? at : firstChanged;
        storedYoung |= age != NOT_YOUNG;
        droppedYoung |= ageOf(heap.decode(before), clock) != NOT_YOUNG;
        far |=
            target % Long.BYTES == 0
                && heap.isOld(target)
                && Math.abs(target - address) > FAR_BYTES;
      }
    }
    if (firstChanged < 0) {
      return -1;
    }
    int drops = droppedYoung && youngest == Long.MAX_VALUE ? Store.DROPS_YOUNG : 0;
    return Store.of(
        block,
        firstChanged,
        storedYoung ? Store.young(youngest) : drops + (far ? Store.FAR : Store.NEAR));
  }

  /** How many words of a range hold a young object that their copy does not. */
  int newYoungIn(long address, int bytes, ByteBuffer copy, int copyOffset, long clock) {
    int count = 0;
    for (int at = 0; at < bytes; at += Format.REFERENCE_BYTES) {
      int now = heap.memory.getInt(address + at);
      if (now != copy.getInt(copyOffset + at) && ageOf(heap.decode(now), clock) != NOT_YOUNG) {
        count++;
      }
    }
    return count;
  }
}
