package dev.heaplab.workload;

/** When stores into long-lived data fall due, and which slot each one goes to. */
public final class StoreStream {
  public static final int MAX_STORES_PER_MIB = 1 << 20;

  private static final double MIB = 1 << 20;

  private final SplitMix random;
  private final double storesPerMiB;
  private final double locality;
  private final long slots;
  private long slot;
  private long stores;

  /**
   * With probability {@code locality} a store goes to the slot after the last, and otherwise
   * anywhere.
   */
  public StoreStream(SplitMix random, double storesPerMiB, double locality, long slots) {
    this.random = random;
    this.storesPerMiB = storesPerMiB;
    this.locality = locality;
    this.slots = slots;
  }

  public boolean isDue(long allocatedBytes) {
    return slots > 0 && (stores + 1) * MIB <= allocatedBytes * storesPerMiB;
  }

  public long nextSlot() {
    stores++;
    slot = random.fraction() < locality ? (slot + 1) % slots : random.below(slots);
    return slot;
  }

  public long stores() {
    return stores;
  }
}
