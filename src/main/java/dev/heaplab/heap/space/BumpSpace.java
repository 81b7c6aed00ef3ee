package dev.heaplab.heap.space;

import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.heap.stats.SpaceUsage;

/** A contiguous range of the heap that is filled from the bottom. */
public final class BumpSpace {
  private long start;
  private long end;
  private long top;

  public BumpSpace(long start, long capacityBytes) {
    this.start = start;
    this.end = start + capacityBytes;
    this.top = start;
  }

  public long start() {
    return start;
  }

  public long top() {
    return top;
  }

  public long end() {
    return end;
  }

  public void setTop(long top) {
    this.top = top;
  }

  /** Moves its borders. Only an empty space may move its start. */
  public void setBounds(long newStart, long newEnd) {
    top = isEmpty() ? newStart : top;
    start = newStart;
    end = newEnd;
  }

  public void clear() {
    top = start;
  }

  public boolean isEmpty() {
    return top == start;
  }

  public long capacityBytes() {
    return end - start;
  }

  public long usedBytes() {
    return top - start;
  }

  public long freeBytes() {
    return end - top;
  }

  /** Takes bytes that the caller knows to be free, and returns their address. */
  public long bump(long sizeBytes) {
    long block = top;
    top = block + sizeBytes;
    return block;
  }

  public SpaceUsage usage(SpaceKind kind) {
    return kind.usage(start, capacityBytes(), usedBytes(), usedBytes());
  }
}
