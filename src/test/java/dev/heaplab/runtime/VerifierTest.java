package dev.heaplab.runtime;

import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.SideTable;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.verify.HeapView;
import dev.heaplab.heap.verify.InvariantViolationException;
import dev.heaplab.heap.verify.Moment;
import dev.heaplab.heap.verify.Verifier;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunError;
import dev.heaplab.runtime.result.RunResult;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Damages a heap in the middle of a pretended collection. It holds a, b and c, and a refers to b
 * and c.
 */
class VerifierTest {
  private static final int OBJECT_BYTES = 1024;
  private static final long A = Refs.HEAP_START;
  private static final long B = A + OBJECT_BYTES;

  private final Simulation heap =
      new Simulation(Heaps.config("generational", BarrierKind.CELL_STATE, 2 * MIB, MIB, 128));
  private final NativeMemory memory = heap.parts().memory();
  private final Verifier verifier = new Verifier(() -> {});
  private HeapView view;

  @BeforeEach
  void build() {
    Heaps.run(
        heap,
        (Workload)
            mutator -> {
              int shape = mutator.shapes().instanceOfSize(2, OBJECT_BYTES);
              int a = mutator.controls().allocateTenured(shape);
              mutator.roots().create(Roots.Kind.STACK).push(a);
              mutator.storeField(a, 0, mutator.controls().allocateTenured(shape));
              mutator.storeField(a, 1, mutator.controls().allocateTenured(shape));
            },
        Heaps.VERIFIED);
    view = heap.collector().view();
    verifier.rememberGraph(view);
    check();
  }

  private void check() {
    verifier.checkBlocks(view, heap.collector().invariants(view, Moment.AFTER_COLLECTION));
    verifier.checkGraph(view);
  }

  @AfterEach
  void free() {
    verifier.close();
    heap.close();
  }

  private void assertBroken(String invariant) {
    assertThatThrownBy(this::check)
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
    memory.putByte(heap.parts().heap().layout().base(SideTable.BOT) + 10, (byte) 17);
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

  @ParameterizedTest
  @MethodSource("dev.heaplab.runtime.Heaps#generationalCombinations")
  void catchesABarrierThatIsSwitchedOff(String collector, BarrierKind barrier) {
    try (Simulation broken =
        Barriers.without(Heaps.config(collector, barrier, 8 * MIB, MIB, 128))) {
      Workload storeIntoOld =
          mutator -> {
            Roots roots = mutator.roots().create(Roots.Kind.STACK);
            roots.push(mutator.allocate(mutator.shapes().instance(3, 0)));
            mutator.controls().collect(CollectionKind.FULL);
            int young = mutator.allocate(mutator.shapes().instance(0, 0));
            mutator.storeField(roots.top(), 2, young);
            mutator.controls().collect(CollectionKind.YOUNG);
          };
      RunError error = Heaps.attempt(broken, storeIntoOld, Heaps.VERIFIED).error();
      assertThat(error.kind()).isEqualTo("lost_object");
      assertThat(error.message())
          .contains("NewWhite", "slot 2 of the NewBlack object at offset 0", "card 0 is clean");

      RunResult next = Heaps.run(broken, Workload.collection(CollectionKind.YOUNG), Heaps.KEEPING);
      assertThat(next.count(FULL_COLLECTIONS)).isOne();
      assertThat(broken.read(HeapReader::stats).objects().count()).isEqualTo(2);
    }
  }
}
