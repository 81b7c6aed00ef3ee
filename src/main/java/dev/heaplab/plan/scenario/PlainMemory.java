package dev.heaplab.plan.scenario;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongToIntFunction;

/** Memory with the world stopped: the stores made so far, over what was there before. */
public final class PlainMemory implements Memory {
  private final Map<Long, Integer> stored = new HashMap<>();
  private final LongToIntFunction before;

  public PlainMemory(LongToIntFunction before) {
    this.before = before;
  }

  public int get(long address) {
    Integer value = stored.get(address);
    return value != null ? value : before.applyAsInt(address);
  }

  public void set(long address, int value) {
    stored.put(address, value);
  }

  @Override
  public byte loadByte(Site site, long address) {
    return (byte) get(address);
  }

  @Override
  public void storeByte(Site site, long address, byte value) {
    set(address, value);
  }

  @Override
  public int loadInt(Site site, long address) {
    return get(address);
  }

  @Override
  public void storeInt(Site site, long address, int value) {
    set(address, value);
  }

  @Override
  public int compareAndExchange(Site success, Site failure, long address, int expected, int value) {
    int found = get(address);
    if (found == expected) {
      set(address, value);
    }
    return found;
  }

  @Override
  public boolean fence(Site site) {
    return false;
  }
}
