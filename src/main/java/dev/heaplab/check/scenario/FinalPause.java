package dev.heaplab.check.scenario;

import dev.heaplab.collector.concurrent.CardCleaner;
import dev.heaplab.collector.concurrent.Marker;
import dev.heaplab.heap.CellState;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.Heap;
import dev.heaplab.heap.Participant;
import dev.heaplab.heap.Refs;
import dev.heaplab.memory.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finishes the cycle after a race, with the world stopped, and judges what it would sweep. */
final class FinalPause {
  private final Stage stage;
  private final Heap heap;
  private final PlainMemory memory;
  private final Participant collector;
  private long claims;

  private FinalPause(Stage stage, PlainMemory memory) {
    this.stage = stage;
    this.memory = memory;
    heap = stage.heap;
    collector = stage.stoppedWorld(memory);
  }

  static @Nullable Fault judge(Stage stage, PlainMemory memory, List<Replay> threads) {
    FinalPause pause = new FinalPause(stage, memory);
    try {
      threads.forEach(pause::takeOver);
      pause.finishMarking();
      return pause.inspect();
    } catch (IllegalStateException e) {
      return Fault.of(e, "final pause", stage.terms);
    }
  }

  private void takeOver(Replay thread) {
    claims += thread.participant().counters().markedObjects;
    thread.actor().on(memory).grey().moveTo(memory, collector.grey());
    IntList left = thread.participant().grey().stack();
    for (int i = 0; i < left.size(); i++) {
      collector.grey().stack().push(left.get(i));
    }
  }

  private void finishMarking() {
    Marker marker = new Marker(heap, collector);
    stage.roots.forEach(root -> marker.claim(Refs.of(root)));
    new CardCleaner(heap, marker).clean(0, Stage.CARDS);
    while (!collector.grey().stack().isEmpty()) {
      marker.scanNext();
    }
    claims += collector.counters().markedObjects;
  }

  private @Nullable Fault inspect() {
    List<Long> reachable = reachable();
    for (long object : reachable) {
      if (!heap.marks().isMarked(memory, object)) {
        return new Fault(
            "lost_object",
            stage.terms.block(object) + " is reachable, but the final pause leaves it unmarked.");
      }
    }
    for (long object : reachable) {
      CellState state = Header.loadState(memory, object);
      if (!state.isBlack()) {
        return new Fault(
            Fault.BROKEN_INVARIANT,
            "%s is left marked and %s on no stack, so the barrier will ignore stores into it."
                .formatted(stage.terms.block(object), state.apiName()));
      }
    }
    long newlyMarked =
        reachable.stream().filter(object -> !heap.marks().isMarked(stage.memory, object)).count();
    return claims > newlyMarked
        ? new Fault("double_claim", "Two markers both won the claim on one object.")
        : null;
  }

  /** Shares nothing with the marker, whose work it judges. */
  private List<Long> reachable() {
    List<Long> found = new ArrayList<>(stage.roots);
    for (int i = 0; i < found.size(); i++) {
      long object = found.get(i);
      int slots = heap.shapes().slotCount(Header.loadShape(memory, object));
      for (int slot = 0; slot < slots; slot++) {
        int ref = memory.get(heap.shapes().field(object, slot));
        if (ref != Refs.NULL && !found.contains(Refs.address(ref))) {
          found.add(Refs.address(ref));
        }
      }
    }
    return found;
  }
}
