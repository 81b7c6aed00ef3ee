package dev.heaplab.hotspot.log.price;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one pause had to do.
 *
 * @param spanBytes the memory that it collected. The same objects cost more when they are spread
 *     over more of it, because fewer are still in the processor's caches.
 * @param bytes each of its type's amounts
 * @param scannedCards of a simulated pause; a log does not show them
 * @param asWhole the same pause in the terms of the type that its own is part of
 */
public record Effort(
    PauseType type, long spanBytes, List<Long> bytes, long scannedCards, @Nullable Effort asWhole) {
  public static Effort of(PauseType type, long spanBytes, Long... bytes) {
    return new Effort(type, spanBytes, List.of(bytes), 0, null);
  }

  public Effort scanning(long cards) {
    return new Effort(type, spanBytes, bytes, cards, asWhole);
  }
}
