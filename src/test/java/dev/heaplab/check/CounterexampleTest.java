package dev.heaplab.check;

import static dev.heaplab.check.Checks.BARRIERS;
import static dev.heaplab.check.Checks.barrier;
import static dev.heaplab.check.Checks.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.check.protocol.EngineLoader;
import dev.heaplab.check.protocol.Scenarios;
import dev.heaplab.heap.memory.Ordering;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.heap.memory.Site;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each race is safe as it ships, and fails in one particular way when it is weakened. */
class CounterexampleTest {
  private static final Scenarios SCENARIOS = EngineLoader.load(UnaryOperator.identity());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tso  | cell_state       | scan            | barrierFence=none        | lost_object  | marker: a.slot[0] is null
          tso  | cell_state       | scan            | markerFence=none         | lost_object  | mutator: state of a is NewGrey
          tso  | cell_state       | rescan          | barrierFence=none        | lost_object  | marker: a.slot[1] is null
          tso  | conditional_card | dirty_card      | barrierFence=none        | lost_object  | cleaner: a.slot[0] is null
          rc11 | card             | clean_card      | barrierFence=none        | lost_object  | cleaner: a.slot[0] is null
          rc11 | card             | publication     | referenceStore=monotonic | stale_header | marker: shape of b is 256 B free
          rc11 | card             | bot_walk        | botStore=monotonic       | stale_header | cleaner: shape of the remainder is no header
          rc11 | card             | bot_walk        | botLoad=monotonic        | stale_header | cleaner: shape of the remainder is no header
          rc11 | cell_state       | stale_black     | barrierFence=none referenceStore=seq_cst stateLoad=seq_cst | lost_object | mutator: mark of a is clear
          rc11 | card             | unmarked_holder | markerFence=none cardStore=seq_cst referenceLoad=seq_cst   | lost_object | cleaner: mark of a is clear
          """)
  void aWeakenedSiteLetsOneLoadMissAStore(
      String model, String barrier, String scenario, String weakened, String kind, String stale) {
    assertThat(run(barrier(model, barrier, null, scenario)).verdict()).isEqualTo("safe");

    Violation violation = run(barrier(model, barrier, weakened, scenario)).violation();

    assertThat(violation.kind()).isEqualTo(kind);
    assertThat(
            violation.steps().stream()
                .filter(step -> step.missed() != null)
                .map(step -> step.thread() + ": " + step.location() + " is " + step.value())
                .distinct())
        .containsExactly(stale);
  }

  @ParameterizedTest
  @CsvSource({
    "card, bot_walk, SHAPE_STORE, stale_header, the remainder",
    "card, bot_walk, SHAPE_LOAD, stale_header, the remainder",
    "cell_state, rescan, HANDOFF_STORE, data_race, packet[0] of mutator",
    "card, handoff, HANDOFF_STORE, data_race, packet[0] of first marker"
  })
  void theFixedOrderingsAreNeededToo(
      String barrier, String scenario, Site site, String kind, String subject) {
    Violation violation =
        underRc11(barrier, scenario, Orderings.DEFAULTS.with(site, Ordering.MONOTONIC));

    assertThat(violation.kind()).isEqualTo(kind);
    assertThat(violation.message()).contains(subject);
  }

  @Test
  void anUnfencedCleaningCanLandOnTopOfALaterDirtying() {
    List<Step> steps = run(barrier("tso", "card", "markerFence=none", null)).violation().steps();

    Step dirtying = steps.getLast();
    assertThat(dirtying.value()).isEqualTo("dirty");
    assertThat(steps.get(dirtying.overwrittenBy() - 1))
        .extracting(Step::thread, Step::location, Step::value)
        .containsExactly("cleaner", "card 0", "clean");
  }

  @Test
  void aRaceNamesItsTwoSteps() {
    Violation violation = run(barrier("rc11", "card", "cardLoad=not_atomic", null)).violation();

    assertThat(violation.kind()).isEqualTo("data_race");
    assertThat(violation.message()).startsWith("Steps 3 and 4 race on card 0");
    assertThat(violation.steps().subList(2, 4))
        .extracting(Step::site)
        .containsExactlyInAnyOrder("cardStore", "cardLoad");
  }

  @Test
  void everyLoadPointsBackAtTheStoreThatItSaw() {
    for (String barrier : BARRIERS) {
      CheckResult result = run(new CheckRequest("rc11", barrier, null, null, true, null));
      assertThat(result.weakenings())
          .isNotEmpty()
          .allSatisfy(weakening -> assertWellFormed(weakening.violation()));
    }
  }

  private static void assertWellFormed(Violation violation) {
    List<Step> steps = violation.steps();
    for (Step step : steps) {
      assertThat(steps.get(step.index() - 1)).isSameAs(step);
      assertThat(violation.threads()).contains(step.thread());
      assertThat(step.saw() != null).isEqualTo(List.of("load", "cas").contains(step.op()));
      if (step.saw() != null && step.saw() != Step.INITIAL_VALUE) {
        Step source = steps.get(step.saw() - 1);
        assertThat(source.index()).isLessThan(step.index());
        assertThat(source.location()).isEqualTo(step.location());
        assertThat(source.op().equals("cas") ? source.stored() : source.value())
            .isEqualTo(step.value());
      }
    }
  }

  private static Violation underRc11(String barrier, String scenario, Orderings orderings) {
    Budget budget =
        Budget.Allowance.fromNow(Budget.DEFAULT_STEPS, Checks.AMPLE, () -> false).forSearch();
    return SCENARIOS.explore(scenario, barrier, orderings, MemoryModel.RC11, budget).violation();
  }
}
