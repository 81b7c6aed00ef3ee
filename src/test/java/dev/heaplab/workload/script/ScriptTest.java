package dev.heaplab.workload.script;

import static dev.heaplab.heap.stats.Counter.ALLOCATED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.VERIFIED_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.YOUNG_COLLECTIONS;
import static dev.heaplab.runtime.Heaps.KEEPING;
import static dev.heaplab.runtime.Heaps.MIB;
import static dev.heaplab.runtime.Heaps.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.WorkloadContext;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ScriptTest {
  private static Simulation heap(String collector) {
    return new Simulation(Heaps.config(collector, BarrierKind.CELL_STATE, 4 * MIB, MIB, 512));
  }

  private static Script script(String text) {
    return new Script(
        Stream.of(text.split("; ")).map(op -> op.split(" ")).map(ScriptTest::op).toList());
  }

  private static ScriptOp op(String... words) {
    return switch (words[0]) {
      case "alloc" ->
          new ScriptOp.Alloc(words[1], 1, words.length > 2 ? Long.valueOf(words[2]) : null);
      case "store" -> new ScriptOp.Store(words[1], Integer.valueOf(words[2]), words[3]);
      case "load" -> new ScriptOp.Load(words[1], Integer.valueOf(words[2]), words[3]);
      case "drop" -> new ScriptOp.Drop(words[1]);
      case "young" -> new ScriptOp.Collect(CollectionKind.YOUNG);
      case "full" -> new ScriptOp.Collect(null);
      case "start" -> new ScriptOp.StartMarking(null);
      case "step" -> new ScriptOp.MarkStep();
      case "finish" -> new ScriptOp.FinishMarking();
      default -> new ScriptOp.Inspect();
    };
  }

  private static List<String> states(RunResult result) {
    return result.inspections().stream()
        .map(
            cells ->
                cells.entrySet().stream()
                    .map(cell -> cell.getKey() + "=" + cell.getValue().state())
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void aCellPassesThroughAllFiveStatesAcrossRuns(Mode mode) {
    RunConfig keeping = new RunConfig(mode, 1, 1, 2, true, true);
    try (Simulation heap = heap("concurrent")) {
      RunResult first = Heaps.run(heap, script("alloc a; ?; start; ?; step; ?"), keeping);
      assertThat(states(first)).containsExactly("a=NewWhite", "a=NewGrey", "a=NewBlack");
      assertThat(heap.read(HeapReader::stats).marking()).isTrue();

      RunResult second =
          Heaps.run(
              heap,
              script("alloc b; store a 0 b; drop b; ?; step; step; step; finish; load a 0 c; ?"),
              keeping);
      assertThat(states(second)).containsExactly("a=OldGrey", "a=OldBlack c=NewBlack");
      assertThat(second.markSteps()).map(RunResult.MarkStep::id).containsExactly("a", "b", null);
      assertThat(second.count(VERIFIED_COLLECTIONS)).isOne();
    }
  }

  @Test
  void anyOtherJobFinishesAnOpenCycleFirst() {
    try (Simulation heap = heap("concurrent")) {
      Heaps.run(heap, script("alloc a; start"), VERIFIED);
      RunResult result = Heaps.run(heap, Workload.collection(CollectionKind.YOUNG), KEEPING);
      assertThat(List.of(result.count(FULL_COLLECTIONS), result.count(YOUNG_COLLECTIONS)))
          .containsExactly(1L, 1L);
      assertThat(Heaps.attempt(heap, script("step"), KEEPING).error().message())
          .contains("workload.ops[0].op", "start_marking");
    }
  }

  @Test
  void anOldObjectStaysRememberedWhileItRefersToAYoungOne() {
    try (Simulation heap = heap("generational")) {
      RunResult result =
          Heaps.run(
              heap,
              script("alloc a; young; ?; full; ?; alloc b; store a 0 b; young; ?; full; ?"),
              VERIFIED);
      assertThat(states(result))
          .containsExactly(
              "a=NewWhite", "a=NewBlack", "a=OldGrey b=NewWhite", "a=OldBlack b=NewBlack");
      assertThat(result.inspections())
          .map(cells -> cells.get("a").space())
          .containsExactly("from", "old", "old", "old");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "alloc a; store a 0 b | workload.ops[1].value is \"b\", which is not a root",
        "alloc a; drop a; drop a | workload.ops[2].id is \"a\"",
        "alloc a; load a 1 b | workload.ops[1].slot is 1, but slots count from 0 and \"a\" has 1",
        "alloc a 8 | workload.ops[0].bytes is 8, but must be from 16",
        "start | workload.ops[0].op steps a marker",
      })
  void mistakesAreRefusedBeforeTheRun(String ops, String detail) {
    try (Simulation heap = heap("generational")) {
      assertThatThrownBy(() -> script(ops).validate(heap.config(), VERIFIED))
          .hasMessageStartingWith(detail);
    }
  }

  @Test
  void anUnknownKeptIdChangesNothingAndANullHolderFailsAtItsOp() {
    try (Simulation heap = heap("generational")) {
      RunOutcome unknown = Heaps.attempt(heap, script("alloc a; store x 0 a"), KEEPING);
      assertThat(unknown.error().kind()).isEqualTo("invalid_input");
      assertThat(unknown.result().count(ALLOCATED_OBJECTS)).isZero();
      assertThat(
              Heaps.attempt(heap, script("alloc a; load a 0 b; store b 0 a"), KEEPING)
                  .error()
                  .message())
          .contains("ops[2].object", "null");
    }
  }

  @Test
  void inspectionsPastTheLimitAreLeftOutWithAWarning() {
    try (Simulation heap = heap("generational")) {
      RunOutcome outcome =
          Heaps.attempt(
              heap,
              script("alloc a; alloc b; ?; ?").prepare(new WorkloadContext(null, 3)),
              VERIFIED);
      assertThat(outcome.result().inspections()).hasSize(1);
      assertThat(outcome.warnings()).singleElement().asString().contains("at most 3");
    }
  }
}
