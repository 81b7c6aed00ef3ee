package dev.heaplab.simulation;

import static dev.heaplab.simulation.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.collector.CollectionKind;
import dev.heaplab.heap.CellState;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Roots;
import dev.heaplab.memory.NativeMemory;
import dev.heaplab.verify.HeapView;
import dev.heaplab.verify.InvariantViolationException;
import dev.heaplab.verify.Verifier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Damages a heap in the middle of a pretended collection. It holds a, b and c, and a refers to b
 * and c.
 */
class VerifierTest {
  private static final int OBJECT_BYTES = 1024;
  private static final long A = HeapLayout.START;
  private static final long B = A + OBJECT_BYTES;

  private final Simulation heap =
      new Simulation(
          Heaps.config(CollectorKind.GENERATIONAL, BarrierKind.CELL_STATE, 2 * MIB, MIB, 128));
  private final NativeMemory memory = heap.parts().memory();
  private final Verifier verifier = new Verifier(heap.parts().heap().layout(), () -> {});
  private HeapView view;

  @BeforeEach
  void build() {
    Heaps.run(
        heap,
        mutator -> {
          int shape = mutator.shapes().instanceOfSize(2, OBJECT_BYTES);
          int a = mutator.allocateTenured(shape);
          mutator.roots().create(Roots.Kind.STACK).push(a);
          mutator.storeField(a, 0, mutator.allocateTenured(shape));
          mutator.storeField(a, 1, mutator.allocateTenured(shape));
        },
        Heaps.VERIFIED);
    view = HeapView.of(heap.parts(), heap.collector());
    verifier.beforeCollection(view, CollectionKind.YOUNG);
    verifier.afterCollection(view);
  }

  @AfterEach
  void free() {
    verifier.close();
    heap.close();
  }

  private void assertBroken(String invariant) {
    assertThatThrownBy(() -> verifier.afterCollection(view))
        .isInstanceOf(InvariantViolationException.class)
        .hasMessageContaining(invariant);
  }

  @Test
  void findsAnEdgeThatLeadsToAnotherObjectOfTheSameShape() {
    memory.putInt(view.slotAddress(A, 1), Refs.of(B));
    assertBroken("offset 0: reachable objects keep their shapes and references");
  }

  @Test
  void findsAReferenceIntoTheMiddleOfAnObject() {
    memory.putInt(view.slotAddress(B, 0), Refs.of(A + 8));
    assertBroken("offset 1024: every reference leads to the start of an object");
  }

  @Test
  void findsAWrongBotEntry() {
    memory.putByte(heap.parts().heap().layout().botBase() + 10, (byte) 17);
    assertBroken("the BOT entry of card 10 is 16");
  }

  @Test
  void findsAnOldCellThatIsWhite() {
    Header.storeState(memory, B, CellState.NEW_WHITE);
    assertBroken("an old cell is never NewWhite");
  }

  @Test
  void findsAGreyCellThatIsOnNoQueue() {
    Header.storeState(memory, B, CellState.OLD_GREY);
    assertBroken("a cell is queued exactly if it is OldGrey");
  }
}
