package dev.heaplab.check;

import static dev.heaplab.check.Checks.BARRIERS;
import static dev.heaplab.check.Checks.CHECKER;
import static dev.heaplab.check.Checks.barrier;
import static dev.heaplab.check.Checks.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.check.CheckResult.Saving;
import dev.heaplab.check.CheckResult.ScenarioVerdict;
import dev.heaplab.check.CheckResult.SiteInstructions;
import dev.heaplab.heap.memory.Ordering;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.settings.InvalidSettingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class BarrierCheckTest {
  private static CheckRequest minimize(String model, String barrier, Map<String, Object> from) {
    return new CheckRequest(model, barrier, from, null, true, null);
  }

  private static String verdict(String model, String barrier, Map<String, String> orderings) {
    return run(new CheckRequest(model, barrier, new HashMap<>(orderings), null, null, null))
        .verdict();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sc", "tso", "rc11", "aarch64"})
  void theWeakestOrderingsAreSafeAndNoSiteCanGoLower(String model) {
    for (String barrier : BARRIERS) {
      CheckResult result = run(minimize(model, barrier, null));
      Map<String, String> weakest = result.weakest();

      assertThat(verdict(model, barrier, weakest)).isEqualTo("safe");
      for (Site site : Site.CONFIGURABLE) {
        Ordering chosen = site.access().parse("weakest", weakest.get(site.apiName()));
        for (Ordering weaker : site.access().legal()) {
          if (weaker != chosen && chosen.isAtLeast(weaker)) {
            Map<String, String> trial = new HashMap<>(weakest);
            trial.put(site.apiName(), site.access().nameOf(weaker));
            assertThat(verdict(model, barrier, trial)).as("%s", trial).isEqualTo("unsafe");
            assertThat(result.weakenings()).anyMatch(each -> each.site().equals(site.apiName()));
          }
        }
      }
    }
  }

  @Test
  void x86NeedsNoMutatorFenceForUnconditionalCardsAlone() {
    Map<String, String> weakest = run(minimize("tso", "card", null)).weakest();

    assertThat(weakest)
        .containsEntry("barrierFence", "none")
        .containsEntry("markerFence", "seq_cst");
    assertThat(verdict("rc11", "card", weakest)).isEqualTo("unsafe");
    assertThat(verdict("tso", "conditional_card", weakest)).isEqualTo("unsafe");
  }

  @Test
  void eachProcessorIsShownItsOwnSavings() {
    CheckResult result = run(minimize("rc11", "card", null));

    assertThat(result.instructions())
        .contains(
            new SiteInstructions(
                "barrierFence",
                null,
                "seq_cst",
                new Saving("release", "dmb ish", "dmb ish"),
                new Saving("none", "mfence", "none")),
            new SiteInstructions(
                "botLoad",
                null,
                "acquire",
                new Saving("not_atomic", "ldar", "ldr"),
                new Saving("not_atomic", "mov", "mov")),
            new SiteInstructions(
                "markCas",
                null,
                "acq_rel",
                new Saving("monotonic", "casal", "cas"),
                new Saving("monotonic", "lock cmpxchg", "lock cmpxchg")));
    assertThat(run(minimize("aarch64", "card", null)).limits())
        .contains("The weakest orderings under aarch64 are unsafe under tso.");
  }

  @Test
  void minimisingFromUnsafeOrderingsReportsThemAndStillFindsSafeOnes() {
    CheckResult result = run(minimize("rc11", "cell_state", Map.of("markerFence", "none")));

    assertThat(result.verdict()).isEqualTo("unsafe");
    assertThat(result.weakest())
        .containsEntry("markerFence", "seq_cst")
        .containsEntry("stateLoad", "monotonic");
  }

  @Test
  void aSearchThatHitsItsBoundIsNeitherSafeNorMinimised() {
    CheckResult result = run(new Checker(30), minimize("rc11", "card", null));

    assertThat(result.verdict()).isEqualTo("inconclusive");
    assertThat(result.weakest()).isNull();
    assertThat(result.limits())
        .contains("In unmarked_holder, the search stopped after 30 steps.")
        .anyMatch(limit -> limit.startsWith("Nothing was minimised"));
  }

  @Test
  void everyDescribedScenarioRunsForItsBarriersAndHasARealRace() {
    for (String barrier : BARRIERS) {
      List<ScenarioVerdict> ran = run(barrier("rc11", barrier, null, null)).scenarios();

      assertThat(ran)
          .allMatch(scenario -> scenario.executions() > 1)
          .extracting(ScenarioVerdict::name)
          .isEqualTo(
              CHECKER.scenarios().stream()
                  .filter(scenario -> scenario.barriers().contains(barrier))
                  .map(ScenarioDescription::name)
                  .toList());
    }
  }

  @Test
  void progressRisesToOneUnlessTheCheckIsCancelled() {
    Check check = CHECKER.prepare(minimize("rc11", "card", null));
    List<Double> progress = new ArrayList<>();

    check.run(Checks.AMPLE, progress::add, () -> false);
    assertThat(progress).isSorted().endsWith(1.0);

    progress.clear();
    assertThatThrownBy(() -> check.run(Checks.AMPLE, progress::add, () -> progress.size() > 12))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void requestsAndResultsSurviveJson() {
    Check check =
        CHECKER.prepare(minimize(null, "Cell-State", Map.of("markerFence", 0, "botLoad", 77)));
    CheckResult result = check.run(Checks.AMPLE, _ -> {}, () -> false);
    JsonMapper json = JsonMapper.shared();

    assertThat(check.warnings()).singleElement().asString().contains("botLoad");
    assertThat(check.request().model()).isEqualTo("rc11");
    assertThat(check.request().orderings()).hasSize(15).containsEntry("markerFence", "none");
    assertThat(run(json.readValue(json.writeValueAsString(check.request()), CheckRequest.class)))
        .isEqualTo(json.readValue(json.writeValueAsString(result), CheckResult.class));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          arm | card       |                  |            | model is "arm", but must be one of sc, tso, rc11
          tso |            |                  |            | barrier is missing
          tso | satb       |                  |            | barrier is "satb"
          tso | card       | cardLoad=release |            | orderings.cardLoad is "release"
          tso | cell_state |                  | dirty_card | scenario is "dirty_card", but for the cell_state barrier
          """)
  void aBadRequestIsRefusedBeforeItRuns(
      String model, String barrier, String orderings, String scenario, String message) {
    assertThatThrownBy(() -> CHECKER.prepare(barrier(model, barrier, orderings, scenario)))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void theTwoFormsDoNotMix() {
    Litmus litmus = Litmus.ofThreads(List.of(List.of(Checks.fence("seq_cst"))), null);

    assertThatThrownBy(
            () -> CHECKER.prepare(new CheckRequest(null, "card", null, null, null, litmus)))
        .hasMessageContaining("cannot go with litmus");
  }
}
