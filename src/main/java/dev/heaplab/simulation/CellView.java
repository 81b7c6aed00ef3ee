package dev.heaplab.simulation;

import dev.heaplab.heap.HeapLayout;
import dev.heaplab.verify.HeapView;

/** One object as a script's {@code inspect} shows it. The offset is in bytes from card 0. */
public record CellView(String state, String space, long offset, long bytes) {
  static CellView of(HeapView view, long object) {
    return new CellView(
        view.state(object).apiName(),
        view.spaceOf(object).name(),
        HeapLayout.offsetOf(object),
        view.shapes().sizeBytes(view.shape(object)));
  }
}
