package dev.heaplab.check;

import static dev.heaplab.check.Checks.CHECKER;
import static dev.heaplab.check.Checks.cas;
import static dev.heaplab.check.Checks.fence;
import static dev.heaplab.check.Checks.litmus;
import static dev.heaplab.check.Checks.load;
import static dev.heaplab.check.Checks.run;
import static dev.heaplab.check.Checks.store;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.heaplab.check.Litmus.Operation;
import dev.heaplab.settings.InvalidSettingException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class LitmusTest {
  private static List<List<Operation>> messagePassing(String data, String send, String receive) {
    return List.of(
        List.of(store("data", 1, data), store("flag", 1, send)),
        List.of(load("seen", "flag", receive), load("got", "data", data)));
  }

  private static CheckRequest storeBuffering(String fence) {
    List<List<Operation>> threads =
        List.of(
            List.of(store("x", 1, "release"), fence(fence), load("r0", "y", "acquire")),
            List.of(store("y", 1, "release"), fence(fence), load("r1", "x", "acquire")));
    Litmus litmus = Litmus.ofThreads(threads, Map.of("r0", 0L, "r1", 0L));
    return new CheckRequest("tso", null, null, null, null, litmus);
  }

  /** Four threads that each store to one location and load it back, twice. */
  private static List<List<Operation>> contended() {
    return IntStream.range(0, 4)
        .mapToObj(
            t ->
                List.of(
                    store("x", 2 * t + 1, "monotonic"),
                    load("a" + t, "x", "monotonic"),
                    store("x", 2 * t + 2, "monotonic"),
                    load("b" + t, "x", "monotonic")))
        .toList();
  }

  @Test
  void aForbiddenOutcomeIsShownWithTheLoadThatMissedAStore() {
    assertThat(run(storeBuffering("seq_cst")).verdict()).isEqualTo("safe");

    CheckResult result = run(storeBuffering("none"));

    assertThat(result.violation().kind()).isEqualTo("forbidden_outcome");
    assertThat(Checker.text(result))
        .contains(
            """
            # | thread 0            | thread 1                       | ordering
            - | ------------------- | ------------------------------ | --------
            1 | store x = 1         |                                | release
            2 | load y: 0 (initial) |                                | acquire
            3 |                     | store y = 1                    | release
            4 |                     | load x: 0 (initial, MISSES #1) | acquire
            """);
  }

  @Test
  void aRaceOnANonAtomicAccessIsAViolationUnderRc11Alone() {
    List<List<Operation>> threads = messagePassing("not_atomic", "release", "acquire");

    Violation violation = run(litmus("rc11", threads)).violation();

    assertThat(violation.kind()).isEqualTo("data_race");
    assertThat(violation.message()).contains("race on data");
    assertThat(run(litmus("tso", threads)).verdict()).isEqualTo("vacuous");
  }

  @Test
  void unorderedNeitherRacesNorSynchronises() {
    Map<String, Integer> stale = Map.of("seen", 1, "got", 0, "data", 1, "flag", 1);
    for (String flag : List.of("unordered", "monotonic")) {
      List<List<Operation>> threads =
          List.of(
              List.of(store("data", 1, "unordered"), fence("release"), store("flag", 1, flag)),
              List.of(load("seen", "flag", "acquire"), load("got", "data", "unordered")));

      CheckResult result = run(litmus("rc11", threads));

      assertThat(result.verdict()).isEqualTo("vacuous");
      assertThat(result.outcomes().contains(stale)).isEqualTo(flag.equals("unordered"));
      assertThat(result.limits()).anyMatch(limit -> limit.contains("unordered"));
    }
  }

  @Test
  void unorderedLoadsMayGoBackInTimeUnderRc11Alone() {
    List<List<Operation>> threads =
        List.of(
            List.of(store("x", 1, "monotonic")),
            List.of(load("r0", "x", "unordered"), load("r1", "x", "unordered")));
    Map<String, Integer> backwards = Map.of("r0", 1, "r1", 0, "x", 1);

    assertThat(run(litmus("rc11", threads)).outcomes()).contains(backwards);
    assertThat(run(litmus("tso", threads)).outcomes()).hasSize(3).doesNotContain(backwards);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sc", "tso", "rc11", "aarch64"})
  void sixteenStoresToOneLocationAreDecidedWithoutTryingEveryOrder(String model) {
    List<List<Operation>> threads =
        IntStream.range(0, 4)
            .mapToObj(
                t ->
                    IntStream.rangeClosed(1, 4)
                        .mapToObj(i -> store("x", 4 * t + i, "seq_cst"))
                        .toList())
            .toList();

    CheckResult result = run(new Checker(100_000), litmus(model, threads));

    assertThat(result.verdict()).isEqualTo("vacuous");
    assertThat(result.outcomes()).extracting(state -> state.get("x")).containsExactly(4, 8, 12, 16);
  }

  @Test
  void aSearchThatHitsItsBoundIsInconclusive() {
    CheckResult result = run(new Checker(1000), litmus("rc11", contended()));

    assertThat(result.verdict()).isEqualTo("inconclusive");
    assertThat(result.limits().getFirst()).contains("may be missing", "1,000 steps");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rc11", "aarch64"})
  void aSearchThatRunsOutOfTimeIsInconclusive(String model) {
    CheckResult result =
        CHECKER.prepare(litmus(model, contended())).run(Duration.ofMillis(1), _ -> {}, () -> false);

    assertThat(result.verdict()).isEqualTo("inconclusive");
    assertThat(result.limits().getFirst()).contains("0.001 s", "raise timeLimitSeconds");
  }

  @Test
  void aSearchReportsProgressUntilItIsCancelled() {
    List<Double> progress = new ArrayList<>();
    Check check = CHECKER.prepare(litmus("rc11", contended()));

    assertThatThrownBy(() -> check.run(Checks.AMPLE, progress::add, () -> progress.size() == 3))
        .isInstanceOf(CancellationException.class);
    assertThat(progress).hasSize(3).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void theEchoedRequestHasItsDefaultsAndSurvivesJson() {
    Operation sloppy = new Operation(" CAS", "x", "r", 0L, 1L, "Acq-Rel", null);
    Check check = CHECKER.prepare(litmus(null, List.of(List.of(sloppy, fence(99), fence(0)))));

    assertThat(check.request())
        .isEqualTo(
            litmus(
                "rc11",
                List.of(
                    List.of(
                        cas("r", "x", 0, 1, "acq_rel", "acquire"),
                        fence("seq_cst"),
                        fence("none")))));
    assertThat(check.warnings()).singleElement().asString().contains("[0][1].ordering", "99");
    String json = JsonMapper.shared().writeValueAsString(check.request());
    assertThat(JsonMapper.shared().readValue(json, CheckRequest.class)).isEqualTo(check.request());
  }

  static Stream<Arguments> badPrograms() {
    Operation good = load("r", "x", "acquire");
    return Stream.of(
        arguments(null, "litmus.threads is missing"),
        arguments(List.of(), "has 0 threads"),
        arguments(nCopies(7, List.of(fence("seq_cst"))), "has 7 threads"),
        arguments(List.of(nCopies(25, fence("seq_cst"))), "has 25 operations"),
        arguments(List.of(nCopies(1, null)), "litmus.threads[0][0] is missing"),
        arguments(
            List.of(List.of(good, load("s", "x", "release"))), "[0][1].ordering is \"release\""),
        arguments(List.of(List.of(load("r", "x", 4))), "[0][0].ordering is \"release\""),
        arguments(List.of(List.of(load("r", "x", null))), "[0][0].ordering is missing"),
        arguments(List.of(List.of(good), List.of(good)), "[1][0].register is \"r\""),
        arguments(List.of(List.of(good, store("r", 1, "release"))), "names a register"),
        arguments(List.of(List.of(store("x\n", 1, "release"))), "printable"),
        arguments(List.of(List.of(store("x", 1L << 31, "release"))), "value is 2147483648"),
        arguments(
            List.of(List.of(cas("r", "x", 0, 1, "seq_cst", "release"))), "failureOrdering is"),
        arguments(
            List.of(List.of(new Operation("swap", "x", "r", null, 1L, "seq_cst", null))),
            "must be one of load, store, cas, fence"),
        arguments(
            List.of(List.of(new Operation("load", "x", "r", null, 1L, "seq_cst", null))),
            "a load has no such field"));
  }

  @ParameterizedTest
  @MethodSource("badPrograms")
  void aBadProgramIsRefusedBeforeItRuns(List<List<Operation>> threads, String message) {
    assertThatThrownBy(() -> CHECKER.prepare(litmus("rc11", threads)))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContaining(message);
  }
}
