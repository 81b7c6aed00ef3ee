package dev.heaplab.check;

import static dev.heaplab.check.Checks.BARRIERS;
import static dev.heaplab.check.Checks.MODELS;
import static dev.heaplab.check.Checks.barrier;
import static dev.heaplab.check.Checks.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.memory.Ordering;
import dev.heaplab.heap.memory.Site;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  /** A row that names a scenario is about one race alone; the others are about them all. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # barriers                       | scenario   | sc tso rc11        | orderings
          card conditional_card cell_state |            | safe safe safe     |
          card conditional_card cell_state |            | safe unsafe unsafe | markerFence=none
          card conditional_card cell_state |            | safe unsafe unsafe | markerFence=acq_rel
          card conditional_card cell_state |            | safe unsafe unsafe | markerFence=none referenceLoad=seq_cst
          card conditional_card cell_state |            | safe safe unsafe   | referenceStore=monotonic
          card conditional_card cell_state |            | safe safe unsafe   | referenceLoad=monotonic
          card conditional_card cell_state |            | safe safe unsafe   | referenceLoad=unordered
          card conditional_card cell_state |            | safe safe unsafe   | referenceStore=not_atomic
          card conditional_card cell_state |            | safe safe safe     | markCas=monotonic
          card conditional_card cell_state |            | safe safe unsafe   | barrierFence=none referenceStore=seq_cst
          conditional_card cell_state      |            | safe unsafe unsafe | barrierFence=none
          conditional_card cell_state      |            | safe unsafe unsafe | barrierFence=acq_rel
          conditional_card cell_state      |            | safe unsafe unsafe | barrierFence=none stateLoad=seq_cst cardLoad=seq_cst
          cell_state                       |            | safe safe unsafe   | markerFence=none stateStore=seq_cst
          cell_state                       |            | safe safe unsafe   | stateLoad=not_atomic
          cell_state                       |            | safe safe unsafe   | stateLoad=unordered
          cell_state                       | scan       | safe safe safe     | barrierFence=none referenceStore=seq_cst stateLoad=seq_cst
          cell_state                       | scan       | safe safe safe     | markerFence=none stateStore=seq_cst referenceLoad=seq_cst
          cell_state                       |            | safe safe safe     | barrierFence=none markerFence=none referenceStore=seq_cst referenceLoad=seq_cst stateStore=seq_cst stateLoad=seq_cst
          card                             |            | safe safe unsafe   | barrierFence=none
          card                             |            | safe safe unsafe   | barrierFence=none cardStore=release cardLoad=acquire
          card                             |            | safe safe safe     | barrierFence=none referenceStore=seq_cst cardStore=seq_cst
          card                             | clean_card | safe safe unsafe   | barrierFence=none markerFence=none
          card                             | clean_card | safe safe safe     | barrierFence=none markerFence=none cardStore=release cardLoad=acquire
          card conditional_card            |            | safe safe unsafe   | markerFence=none cardStore=seq_cst
          card conditional_card            | dirty_card | safe safe safe     | markerFence=none cardStore=seq_cst referenceLoad=seq_cst
          conditional_card                 | dirty_card | safe safe safe     | barrierFence=none referenceStore=seq_cst cardLoad=seq_cst
          card conditional_card            |            | safe safe unsafe   | botStore=monotonic
          card conditional_card            |            | safe safe unsafe   | botLoad=monotonic
          card conditional_card            |            | safe safe unsafe   | cardStore=not_atomic
          """)
  void verdicts(String barriers, String scenario, String expected, String orderings) {
    for (String barrier : barriers.split(" ")) {
      assertThat(MODELS)
          .map(model -> run(barrier(model, barrier, orderings, scenario)).verdict())
          .as(barrier)
          .containsExactly(expected.split(" "));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "card, referenceStore barrierFence cardLoad cardStore markerFence referenceLoad botStore"
        + " botLoad",
    "conditional_card, referenceStore barrierFence cardLoad cardStore markerFence referenceLoad"
        + " botStore botLoad",
    "cell_state, referenceStore barrierFence stateLoad stateStore markerFence referenceLoad"
  })
  void theseSitesMatter(String barrier, String sites) {
    List<String> breaking =
        Site.CONFIGURABLE.stream()
            .filter(site -> run(barrier("rc11", barrier, weakest(site), null)).violation() != null)
            .map(Site::apiName)
            .toList();

    assertThat(breaking)
        .containsExactly((sites + " forwardCas forwardCasFailure forwardLoad").split(" "));
  }

  @ParameterizedTest
  @CsvSource({"sc, safe", "tso, unsafe", "rc11, unsafe"})
  void onlySequentialConsistencyNeedsNoOrdering(String model, String verdict) {
    String orderings =
        String.join(" ", Site.CONFIGURABLE.stream().map(VerdictTest::weakest).toList());

    assertThat(BARRIERS)
        .map(barrier -> run(barrier(model, barrier, orderings, null)).verdict())
        .containsOnly(verdict);
  }

  private static String weakest(Site site) {
    Ordering ordering = site.access().legal().getFirst();
    return site.apiName() + "=" + site.access().nameOf(ordering);
  }
}
