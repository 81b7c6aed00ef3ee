package dev.heaplab.check;

import static dev.heaplab.check.Checks.barrier;
import static dev.heaplab.check.Checks.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.check.model.Budget;
import dev.heaplab.check.protocol.EngineLoader;
import dev.heaplab.heap.barrier.CardBarrier;
import dev.heaplab.heap.barrier.CellStateBarrier;
import dev.heaplab.heap.barrier.ConditionalCardBarrier;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.MarkBits;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Puts bugs into the engine's class files. The orderings stay at their safe defaults. */
public class ProductionCodeTest {
  private static final Map<String, Class<?>> BARRIER_CLASSES =
      Map.of(
          "card", CardBarrier.class,
          "conditional_card", ConditionalCardBarrier.class,
          "cell_state", CellStateBarrier.class);

  @ParameterizedTest
  @CsvSource({"card, rc11", "conditional_card, tso", "cell_state, tso"})
  void aBarrierWithItsFenceCallRemovedIsUnsafe(String barrier, String model) {
    CheckRequest request = barrier(model, barrier, null, null);
    Checker checker = replacing(BARRIER_CLASSES.get(barrier), "fence", ProductionCodeTest::drop);

    Violation violation = run(checker, request).violation();

    assertThat(run(request).verdict()).isEqualTo("safe");
    assertThat(violation.kind()).isEqualTo("lost_object");
    assertThat(violation.steps())
        .extracting(Step::site)
        .contains("markerFence")
        .doesNotContain("barrierFence");
  }

  @Test
  void aMarkerWithItsFenceCallRemovedIsUnsafe() {
    Checker checker = replacing(concurrent("Marker"), "fence", ProductionCodeTest::drop);

    Violation violation = run(checker, barrier("tso", "cell_state", null, null)).violation();

    assertThat(violation.scenario()).isEqualTo("scan");
    assertThat(violation.kind()).isEqualTo("lost_object");
  }

  @Test
  void aCleanerWithItsFenceCallRemovedIsUnsafeOnlyOnADirtyCard() {
    Checker checker = replacing(concurrent("CardCleaner"), "fence", ProductionCodeTest::drop);

    assertThat(run(checker, barrier("tso", "card", null, "clean_card")).verdict())
        .isEqualTo("safe");
    assertThat(run(checker, barrier("tso", "card", null, "dirty_card")).violation().kind())
        .isEqualTo("lost_object");
  }

  @ParameterizedTest
  @CsvSource({"claim, double_claim", "neighbour_claim, lost_object"})
  void markingWithALoadAndAStoreFailsEvenUnderSc(String scenario, String kind) {
    Checker checker =
        replacing(
            MarkBits.class,
            "compareAndExchange",
            (code, call) ->
                code.invokestatic(
                    describe(ProductionCodeTest.class),
                    "blindExchange",
                    call.typeSymbol().insertParameterTypes(0, describe(Memory.class))));

    assertThat(run(checker, barrier("sc", "card", null, scenario)).violation().kind())
        .isEqualTo(kind);
  }

  @Test
  void theCheckerRunsACopyOfTheEngineAndSharesOnlyMemory() throws ClassNotFoundException {
    ClassLoader loader = EngineLoader.load(UnaryOperator.identity()).getClass().getClassLoader();

    assertThat(loader.loadClass(concurrent("Marker").getName())).isNotSameAs(concurrent("Marker"));
    assertThat(loader.loadClass(CardBarrier.class.getName())).isNotSameAs(CardBarrier.class);
    assertThat(loader.loadClass(MarkBits.class.getName())).isNotSameAs(MarkBits.class);
    assertThat(loader.loadClass(Memory.class.getName())).isSameAs(Memory.class);
  }

  @Test
  void aFinalPauseThatCleansNoCardsIsUnsafeEvenUnderSc() {
    Checker checker =
        replacing(concurrent("PauseMarker"), "cleanCards", (code, _) -> code.pop2().pop());

    Violation violation = run(checker, barrier("sc", "card", null, "clean_card")).violation();

    assertThat(violation.kind()).isEqualTo("lost_object");
  }

  private static Class<?> concurrent(String name) {
    try {
      return Class.forName("dev.heaplab.plan.concurrent." + name);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  /** Stands in for the compare-and-swap. It is public because another loader's class calls it. */
  public static int blindExchange(
      Memory memory, Site success, Site failure, long address, int expected, int value) {
    memory.storeInt(Site.STATE_STORE, address, value);
    return expected;
  }

  /** Leaves the operand stack as the call would have, with false for a result. */
  private static void drop(CodeBuilder code, InvokeInstruction call) {
    for (int i = 0; i <= call.typeSymbol().parameterCount(); i++) {
      code.pop();
    }
    if (call.typeSymbol().returnType().descriptorString().equals("Z")) {
      code.iconst_0();
    }
  }

  /** A checker on an engine in which one class's calls to a method are replaced. */
  private static Checker replacing(
      Class<?> victim, String method, BiConsumer<CodeBuilder, InvokeInstruction> replacement) {
    CodeTransform edit =
        (code, element) -> {
          if (element instanceof InvokeInstruction call && call.name().equalsString(method)) {
            replacement.accept(code, call);
          } else {
            code.with(element);
          }
        };
    UnaryOperator<byte[]> rewrite =
        bytes -> {
          ClassModel parsed = ClassFile.of().parse(bytes);
          return parsed.thisClass().asSymbol().equals(describe(victim))
              ? ClassFile.of().transformClass(parsed, ClassTransform.transformingMethodBodies(edit))
              : bytes;
        };
    return new Checker(EngineLoader.load(rewrite), Budget.DEFAULT_STEPS);
  }

  private static ClassDesc describe(Class<?> type) {
    return ClassDesc.of(type.getName());
  }
}
