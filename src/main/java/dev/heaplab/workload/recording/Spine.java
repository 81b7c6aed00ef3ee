package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.recorder.format.Store;

/**
 * The array from which a cluster's members hang, so that every collector copies them side by side.
 * Its bytes come out of the cluster's. Each block of it starts with two spare slots.
 *
 * <pre>
 * [link, token, 30 members][spare, spare, 30 members] ...
 * </pre>
 *
 * The link leads to a younger cluster of the same structure. The token is a leaf that stands for
 * any object of the cluster's age as the value of a store, and so keeps nothing else alive.
 */
final class Spine {
  static final int LINK = 0;
  static final int TOKEN = 1;
  static final int BLOCK_SLOTS = Store.BLOCK_BYTES / Refs.BYTES;

  private static final int SPARE_SLOTS = 2;
  private static final int BLOCK_MEMBERS = BLOCK_SLOTS - SPARE_SLOTS;

  /** The array's header, its first two slots and the token. */
  private static final int FIXED_BYTES = 40;

  private Spine() {}

  static int slotOf(int member) {
    return member + (member / BLOCK_MEMBERS + 1) * SPARE_SLOTS;
  }

  /** How many members, from this one on, hang from neighbouring slots. */
  static int leftInBlock(int member) {
    return BLOCK_MEMBERS - member % BLOCK_MEMBERS;
  }

  static int length(int members) {
    return slotOf(members - 1) + 1;
  }

  /** How many members make a cluster of about so many bytes. */
  static int membersWithin(long clusterBytes, long memberBytes) {
    double eachBytes = (double) memberBytes + (double) Store.BLOCK_BYTES / BLOCK_MEMBERS;
    return (int) Math.max(1, Math.round((double) (clusterBytes - FIXED_BYTES) / eachBytes));
  }
}
