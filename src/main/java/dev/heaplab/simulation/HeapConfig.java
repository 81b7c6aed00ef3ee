package dev.heaplab.simulation;

import static dev.heaplab.memory.InvalidSettingException.requireRange;

import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.collector.generational.Baseline;
import dev.heaplab.collector.generational.GenerationalSettings;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.Refs;
import dev.heaplab.memory.InvalidSettingException;
import dev.heaplab.memory.Orderings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A heap's settings, complete and valid. Sizes are as given; the spaces round them as HotSpot does.
 */
public record HeapConfig(
    long size,
    int cardSize,
    CollectorKind collector,
    BarrierKind barrier,
    boolean compactHeaders,
    long youngSize,
    int survivorRatio,
    int maxTenuringThreshold,
    int targetSurvivorRatio,
    int deadRatio,
    @Nullable Baseline baseline,
    Orderings orderings,
    List<String> warnings) {

  public static final long MIN_SIZE = 256L << 10;

  /** Compressed references reach 32 GiB. */
  public static final long MAX_SIZE = 31L << 30;

  private static final int MIN_CARD_SIZE = 32;
  private static final int MAX_CARD_SIZE = 1024;
  private static final int PAGE_BYTES = 4096;

  public HeapConfig {
    long heapBytes = heapBytes(size, cardSize, collector);
    requireRange("survivorRatio", survivorRatio, 1, Integer.MAX_VALUE);
    requireRange("maxTenuringThreshold", maxTenuringThreshold, 0, Header.MAX_AGE + 1L);
    requireRange("targetSurvivorRatio", targetSurvivorRatio, 0, 100);
    requireRange("deadRatio", deadRatio, 0, 100);
    requireRange(
        "youngSize",
        youngSize,
        1,
        collector == CollectorKind.CONCURRENT ? heapBytes : heapBytes - 1);
    if (collector == CollectorKind.GENERATIONAL && baseline != null) {
      long oldBytes = heapBytes - GenerationalSettings.alignYoung(youngSize);
      requireRange("baseline.oldBytes", baseline.oldBytes(), 0, oldBytes);
      requireRange("baseline.promotedBytes", baseline.promotedBytes(), 0, oldBytes);
    }
  }

  /** The space for objects. HotSpot rounds it up until the card table fills whole pages. */
  static long heapBytes(long size, int cardSize, CollectorKind collector) {
    if (cardSize < MIN_CARD_SIZE || cardSize > MAX_CARD_SIZE || Integer.bitCount(cardSize) != 1) {
      throw new InvalidSettingException(
          "cardSize",
          "is "
              + cardSize
              + ", but must be a power of two from "
              + MIN_CARD_SIZE
              + " to "
              + MAX_CARD_SIZE);
    }
    if (size < MIN_SIZE || size > MAX_SIZE) {
      throw new InvalidSettingException(
          "size", "is " + size + " bytes, but must be from 256k to 31g");
    }
    return Refs.alignUp(
        size, collector == CollectorKind.GENERATIONAL ? (long) cardSize * PAGE_BYTES : PAGE_BYTES);
  }

  /** {@code size} after rounding. */
  public long heapBytes() {
    return heapBytes(size, cardSize, collector);
  }

  HeapLayout layout() {
    return new HeapLayout(heapBytes(), cardSize, compactHeaders);
  }

  GenerationalSettings generationalSettings() {
    return new GenerationalSettings(
        youngSize, survivorRatio, maxTenuringThreshold, targetSurvivorRatio, deadRatio, baseline);
  }

  /** The memory that the heap takes with its side tables. */
  public long offHeapBytes() {
    return layout().totalBytes();
  }
}
