package dev.heaplab.gclog.price;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one pause had to do.
 *
 * @param bytes each of its kind's amounts
 * @param asWhole the same pause in the terms of the kind that its own is part of
 */
public record Effort(PauseType kind, List<Long> bytes, @Nullable Effort asWhole) {
  public static Effort of(PauseType kind, Long... bytes) {
    return new Effort(kind, List.of(bytes), null);
  }
}
