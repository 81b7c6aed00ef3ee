package dev.heaplab.runtime.inspect;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.verify.HeapView;

/** One object as a script's {@code inspect} shows it. The offset is in bytes from card 0. */
public record CellView(String state, String space, long offset, long bytes) {
  public static CellView of(HeapView view, long object) {
    return new CellView(
        view.state(object).apiName(),
        view.rangeOf(object).name(),
        Refs.offsetOf(object),
        view.shapes().sizeBytes(view.shape(object)));
  }
}
