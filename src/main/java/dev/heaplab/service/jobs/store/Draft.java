package dev.heaplab.service.jobs.store;

import dev.heaplab.service.api.JsonSize;
import org.jspecify.annotations.Nullable;

/**
 * A document about to be stored, measured.
 *
 * @param inline its text if that fits the job's row; otherwise a stand-in until it is written
 */
public record Draft(@Nullable Object value, long bytes, String inline) {
  public static Draft of(@Nullable Object value) {
    JsonSize size = JsonSize.keeping(Outline.INLINE_BYTES, value);
    return new Draft(value, size.bytes(), size.bytes() > Outline.INLINE_BYTES ? "{}" : size.head());
  }

  public boolean isLong() {
    return bytes > Outline.INLINE_BYTES;
  }
}
