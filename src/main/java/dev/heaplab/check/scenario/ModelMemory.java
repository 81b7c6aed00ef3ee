package dev.heaplab.check.scenario;

import dev.heaplab.check.model.Action;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Ordering;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.heap.memory.Site;
import org.jspecify.annotations.Nullable;

/** Answers a thread's first actions from a recording, and stops it at the one after them. */
final class ModelMemory implements Memory {
  /** Unwinds a thread that has reached the end of the recording. */
  static final class Suspension extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Suspension() {
      super(null, null, false, false);
    }
  }

  private final Orderings orderings;
  private final int[] recording;
  private int replayed;
  private @Nullable Action pending;

  ModelMemory(Orderings orderings, int[] recording) {
    this.orderings = orderings;
    this.recording = recording;
  }

  /** The action at which the thread was stopped, if it was. */
  @Nullable Action pending() {
    return pending;
  }

  @Override
  public byte loadByte(Site site, long address) {
    return (byte) loadInt(site, address);
  }

  @Override
  public void storeByte(Site site, long address, byte value) {
    storeInt(site, address, value);
  }

  @Override
  public int loadInt(Site site, long address) {
    return perform(Action.load(address, mode(site)));
  }

  @Override
  public void storeInt(Site site, long address, int value) {
    perform(Action.store(address, value, mode(site)));
  }

  @Override
  public int compareAndExchange(Site success, Site failure, long address, int expected, int value) {
    return perform(Action.cas(address, expected, value, mode(success), mode(failure)));
  }

  @Override
  public boolean fence(Site site) {
    if (orderings.of(site) == Ordering.NOT_ATOMIC) {
      return false;
    }
    perform(Action.fence(mode(site)));
    return true;
  }

  private Action.Mode mode(Site site) {
    return new Action.Mode(orderings.of(site), site);
  }

  private int perform(Action action) {
    if (replayed < recording.length) {
      return recording[replayed++];
    }
    pending = action;
    throw new Suspension();
  }
}
