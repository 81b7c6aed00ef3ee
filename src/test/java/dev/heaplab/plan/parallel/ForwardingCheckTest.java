package dev.heaplab.plan.parallel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.check.CheckRequest;
import dev.heaplab.check.CheckResult;
import dev.heaplab.check.Checker;
import dev.heaplab.check.Violation;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The claim on an object, checked on the code that copies. */
class ForwardingCheckTest {
  private static CheckResult check(String model, Map<String, Object> orderings, boolean minimize) {
    return new Checker()
        .prepare(new CheckRequest(model, "card", orderings, "forwarding", minimize, null))
        .run(Duration.ofMinutes(5), _ -> {}, () -> false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sc", "tso", "rc11", "aarch64"})
  void theDefaultsAreSafe(String model) {
    assertThat(check(model, Map.of(), false).verdict()).isEqualTo("safe");
  }

  @ParameterizedTest
  @CsvSource({
    "rc11, forwardCas, acquire",
    "rc11, forwardCasFailure, monotonic",
    "rc11, forwardLoad, monotonic",
    "aarch64, forwardCas, acquire"
  })
  void aWeakClaimLetsAWorkerReadTheCopyBeforeItIsWritten(
      String model, String site, String ordering) {
    Violation violation = check(model, Map.of(site, ordering), false).violation();

    assertThat(violation.kind()).isEqualTo("stale_read");
    assertThat(violation.steps())
        .anyMatch(step -> step.missed() != null && step.location().matches("state of .* copy"));
  }

  @ParameterizedTest
  @CsvSource({
    "rc11, release, acquire, acquire",
    // The copy's address depends on the mark, and Arm keeps that order.
    "aarch64, release, monotonic, not_atomic",
    "tso, monotonic, monotonic, not_atomic"
  })
  void theWeakestClaimIsFound(String model, String claim, String lostClaim, String load) {
    assertThat(check(model, Map.of(), true).weakest())
        .containsEntry("forwardCas", claim)
        .containsEntry("forwardCasFailure", lostClaim)
        .containsEntry("forwardLoad", load);
  }
}
