package dev.heaplab.verify;

import dev.heaplab.collector.CollectionKind;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.Shapes;
import dev.heaplab.memory.IntList;
import dev.heaplab.verify.Invariants.Moment;

/**
 * Checks each collection of a run. A {@link LostObjectException} comes before anything is freed; an
 * {@link InvariantViolationException} means a bug in a collector.
 */
public final class Verifier implements AutoCloseable {
  private final ObjectGraph graph;
  private final IntList before = new IntList();
  private final IntList after = new IntList();

  /** {@code poll} is called now and then, and may throw to give up. */
  public Verifier(HeapLayout layout, Runnable poll) {
    graph = new ObjectGraph(layout, poll);
  }

  public void beforeCollection(HeapView view, CollectionKind kind) {
    // A full collection needs no states or remembered set, and is how a heap recovers from a lost
    // object.
    Invariants.check(
        view, kind == CollectionKind.YOUNG ? Moment.BETWEEN_COLLECTIONS : Moment.ANY_SAFEPOINT);
    if (!view.concurrent()) {
      remember(view);
    }
  }

  /** Checks that marking found all that is reachable, and returns the bytes it found needlessly. */
  public long afterMarking(HeapView view) {
    Invariants.check(view, Moment.ANY_SAFEPOINT);
    remember(view);
    graph.forEachRoot(
        view,
        root -> {
          if (!view.isOld(root)) {
            throw new InvariantViolationException("every root is marked", root);
          }
        });
    // Breadth first, so the first loss reported has a holder that is marked.
    for (int number = 0; number < graph.reachableCount(); number++) {
      long holder = graph.object(number);
      int slots = view.shapes().slotCount(view.shape(holder));
      for (int slot = 0; slot < slots; slot++) {
        long referent = view.referent(holder, slot);
        if (referent != 0 && !view.isOld(referent)) {
          throw new LostObjectException(
              LostObject.of(view, holder, slot), "is unmarked after marking");
        }
      }
    }
    long[] markedBytes = {0};
    view.walk(
        view.cardedSpace(),
        (block, shape, sizeBytes) -> {
          markedBytes[0] += !Shapes.isFree(shape) && view.isOld(block) ? sizeBytes : 0;
          return true;
        });
    return markedBytes[0] - graph.reachableBytes();
  }

  private void remember(HeapView view) {
    graph.trace(view);
    before.clear();
    graph.fingerprint(view, before);
  }

  public void afterCollection(HeapView view) {
    Invariants.check(view, view.concurrent() ? Moment.AFTER_SWEEP : Moment.BETWEEN_COLLECTIONS);
    graph.trace(view);
    after.clear();
    graph.fingerprint(view, after);
    for (int number = 0; number < after.size(); number++) {
      if (number >= before.size() || before.get(number) != after.get(number)) {
        long address = number < graph.reachableCount() ? graph.object(number) : HeapLayout.START;
        throw new InvariantViolationException(
            "reachable objects keep their shapes and references", address);
      }
    }
  }

  @Override
  public void close() {
    before.clear();
    after.clear();
    graph.close();
  }
}
