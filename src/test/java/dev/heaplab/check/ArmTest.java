package dev.heaplab.check;

import static dev.heaplab.check.Checks.barrier;
import static dev.heaplab.check.Checks.litmus;
import static dev.heaplab.check.Checks.load;
import static dev.heaplab.check.Checks.run;
import static dev.heaplab.check.Checks.source;
import static dev.heaplab.check.Checks.store;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArmTest {
  @Test
  void randomProgramsHaveTheOutcomesThatTheAxiomsAllow() {
    Random random = new Random(Long.getLong("seed", 17));
    int beyondRc11 = 0;
    for (int i = Integer.getInteger("programs", 300); i > 0; i--) {
      RandomCProgram program = RandomCProgram.of(random);

      List<Map<String, Integer>> outcomes = run(source("aarch64", program.source())).outcomes();

      assertThat(outcomes)
          .as(program.source())
          .containsExactlyInAnyOrderElementsOf(ArmAxioms.outcomes(program));
      beyondRc11 += run(source("rc11", program.source())).outcomes().containsAll(outcomes) ? 0 : 1;
    }
    assertThat(beyondRc11).as("programs with load buffering").isGreaterThan(10);
  }

  @Test
  void listedOperationsLieBetweenScAndTheirRelaxedSelves() {
    for (HerdProgram program : HerdProgram.all()) {
      List<List<Litmus.Operation>> relaxed =
          program.threads().stream()
              .map(
                  thread ->
                      thread.stream()
                          .filter(op -> !op.op().equals("fence"))
                          .map(ArmTest::relaxed)
                          .toList())
              .toList();

      List<Map<String, Integer>> outcomes = run(litmus("aarch64", program.threads())).outcomes();

      assertThat(outcomes).as(program.name()).containsAll(program.outcomes().get("sc"));
      assertThat(run(litmus("aarch64", relaxed)).outcomes())
          .as(program.name())
          .containsAll(outcomes)
          .containsAll(program.outcomes().get("rc11"));
    }
  }

  private static Litmus.Operation relaxed(Litmus.Operation op) {
    return new Litmus.Operation(
        op.op(), op.location(), op.register(), op.expected(), op.value(), "relaxed", null);
  }

  @Test
  void aLoadMaySeeAStoreThatIsListedAfterIt() {
    Litmus loadBuffering =
        Litmus.ofThreads(
            List.of(
                List.of(load("a", "x", "Relaxed"), store("y", 1, "Relaxed")),
                List.of(load("b", "y", "Relaxed"), store("x", 1, "Relaxed"))),
            Map.of("a", 1L, "b", 1L));

    CheckResult result = run(new CheckRequest("aarch64", null, null, null, null, loadBuffering));

    assertThat(result.executions()).isEqualTo(4);
    assertThat(result.violation().steps()).extracting(Step::saw).containsExactly(4, null, 2, null);
    assertThat(Checker.text(result)).contains("load x: 1 (from #4, EARLY)");
  }

  /** The verdicts are herd7's, on C equivalents of the scenarios. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          safe safe safe       | markCas=acq_rel
          unsafe unsafe unsafe | barrierFence=acquire
          unsafe unsafe unsafe | markerFence=none
          unsafe unsafe unsafe | referenceStore=monotonic
          safe unsafe unsafe   | botStore=monotonic
          safe safe safe       | barrierFence=release markerFence=release referenceLoad=monotonic botLoad=monotonic markCas=monotonic
          unsafe unsafe unsafe | barrierFence=none referenceStore=seq_cst
          safe unsafe safe     | barrierFence=none stateLoad=acquire cardLoad=acquire
          unsafe safe unsafe   | barrierFence=none stateStore=release cardStore=release
          unsafe unsafe unsafe | markerFence=none referenceLoad=seq_cst
          safe safe safe       | markerFence=none stateStore=release cardStore=release
          unsafe safe safe     | markerFence=none cardStore=release
          unsafe unsafe unsafe | markerFence=none cardStore=release markCas=monotonic
          safe safe safe       | barrierFence=none markerFence=none stateStore=release cardStore=release stateLoad=acquire cardLoad=acquire
          """)
  void theBarriersHaveHerdsVerdicts(String verdicts, String orderings) {
    assertThat(List.of("cell_state", "card", "conditional_card"))
        .map(barrier -> run(barrier("aarch64", barrier, orderings, null)).verdict())
        .containsExactly(verdicts.split(" "));
  }

  @Test
  void aRelaxedBotLoadIsSafeThroughItsDependencyAloneAndTheAnswerSaysSo() {
    CheckResult onArm = run(barrier("aarch64", "card", "botLoad=relaxed", "bot_walk"));

    assertThat(onArm.verdict()).isEqualTo("safe");
    assertThat(onArm.limits()).anyMatch(limit -> limit.contains("botLoad"));
    assertThat(run(barrier("rc11", "card", "botLoad=relaxed", "bot_walk")).verdict())
        .isEqualTo("unsafe");
  }
}
