package dev.heaplab.heap.verify;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.Workspace;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.stats.SpaceUsage;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks each collection of a run. A {@link LostObjectException} comes before anything is freed; an
 * {@link InvariantViolationException} means a bug in a collector.
 */
public final class Verifier implements AutoCloseable {

  private final Runnable poll;
  private @Nullable ObjectGraph graph;
  private final IntList before = new IntList();
  private final IntList after = new IntList();
  private final IntList snapshot = new IntList();

  /** {@code poll} is called now and then, and may throw to give up. */
  public Verifier(Runnable poll) {
    this.poll = poll;
  }

  /** Made on first use, which is inside the run, where waiting for memory can be cancelled. */
  private ObjectGraph graph() {
    if (graph == null) {
      graph = new ObjectGraph(poll);
    }
    return graph;
  }

  /** Checks the BOT and a plan's own invariants, in one walk. */
  public void checkBlocks(HeapView view, List<Invariant> own) {
    Workspace.onlyReading(() -> walkBlocks(view, own));
  }

  private void walkBlocks(HeapView view, List<Invariant> own) {
    List<Invariant> all = Stream.concat(Stream.of(new ExactBot(view)), own.stream()).toList();
    long[] blocks = {0};
    try {
      for (SpaceUsage range : view.ranges()) {
        view.walk(
            range,
            (block, shape, sizeBytes) -> {
              graph().pollAt(blocks[0]++);
              for (Invariant invariant : all) {
                invariant.check(range, block, shape, sizeBytes);
              }
              return true;
            });
      }
    } finally {
      all.forEach(Invariant::close);
    }
  }

  /** Checks that marking found all that is reachable, and returns the bytes it found needlessly. */
  public long checkMarking(HeapView view, LongPredicate kept) {
    rememberGraph(view);
    graph()
        .forEachRoot(
            view,
            root -> {
              if (!kept.test(root)) {
                throw new InvariantViolationException("every root is marked", root);
              }
            });
    // Breadth first, so the first loss reported has a holder that is marked.
    for (int number = 0; number < graph().reachableCount(); number++) {
      graph().pollAt(number);
      long holder = graph().object(number);
      int slots = view.shapes().slotCount(view.shape(holder));
      for (int slot = 0; slot < slots; slot++) {
        long referent = view.referent(holder, slot);
        if (referent != 0 && !kept.test(referent)) {
          throw new LostObjectException(
              LostObject.of(view, holder, slot), "is unmarked after marking");
        }
      }
    }
    for (int i = 0; i < snapshot.size(); i++) {
      long object = Refs.address(snapshot.get(i));
      Invariant.require(
          kept.test(object), "all that was reachable at the snapshot is marked", object);
    }
    snapshot.clear();
    long[] markedBytes = {0};
    view.forEachObject(
        (block, _, sizeBytes) -> {
          markedBytes[0] += kept.test(block) ? sizeBytes : 0;
          return true;
        });
    return markedBytes[0] - graph().reachableBytes();
  }

  /** Takes note of the old objects that are reachable, which stay put until marking is over. */
  public void rememberSnapshot(HeapView view) {
    Workspace.onlyReading(
        () -> {
          graph().trace(view);
          snapshot.clear();
          for (int number = 0; number < graph().reachableCount(); number++) {
            if (view.isOld(graph().object(number))) {
              snapshot.push(Refs.of(graph().object(number)));
            }
          }
        });
  }

  /** Takes note of the reachable objects, before any is moved or freed. */
  public void rememberGraph(HeapView view) {
    fingerprint(view, before);
  }

  private void fingerprint(HeapView view, IntList hashes) {
    Workspace.onlyReading(
        () -> {
          hashes.clear();
          graph().trace(view);
          graph().fingerprint(view, hashes);
        });
  }

  /** Checks that the reachable objects are those that were last remembered. */
  public void checkGraph(HeapView view) {
    fingerprint(view, after);
    for (int number = 0; number < after.size(); number++) {
      if (number >= before.size() || before.get(number) != after.get(number)) {
        long address = number < graph().reachableCount() ? graph().object(number) : Refs.HEAP_START;
        throw new InvariantViolationException(
            "reachable objects keep their shapes and references", address);
      }
    }
    before.clear();
    after.clear();
  }

  @Override
  public void close() {
    before.clear();
    after.clear();
    snapshot.clear();
    if (graph != null) {
      graph.close();
    }
  }
}
