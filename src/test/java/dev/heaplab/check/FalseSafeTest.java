package dev.heaplab.check;

import static dev.heaplab.check.Checks.CHECKER;
import static dev.heaplab.check.Checks.run;
import static dev.heaplab.check.Checks.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.check.litmus.SourceException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No one slip turns a broken protocol into a safe one. */
class FalseSafeTest {
  private static final String CONDITION = "exists (card=0 /\\ 1:dirty=1 /\\ 1:seen=0)";
  private static final String BROKEN =
      """
      C card
      { [card] = 1; [field] = 0; }
      P0 (atomic_int* card, atomic_int* field) {
        atomic_store_explicit(field, 1, memory_order_relaxed);
        int marked = atomic_load_explicit(card, memory_order_relaxed);
        if (marked != 1) { atomic_store_explicit(card, 1, memory_order_release); }
      }
      P1 (atomic_int* card, atomic_int* field) {
        int seen = 0;
        int dirty = 0;
        dirty = atomic_load_explicit(card, memory_order_relaxed);
        if (dirty == 1) {
          atomic_store_explicit(card, 0, memory_order_relaxed);
          atomic_thread_fence(memory_order_seq_cst);
          seen = atomic_load_explicit(field, memory_order_relaxed);
        }
      }
      """
          + CONDITION;

  @Test
  void theProtocolIsBroken() {
    assertThat(run(source("aarch64", BROKEN)).verdict()).isEqualTo("unsafe");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          [card] = 1     # [crad] = 1      # 2  # no thread has a location "crad"; the nearest name is "card"
          [field] = 0    # 1:sene = 1      # 2  # P1 has no register "sene"; the nearest name is "seen"
          dirty = atomic # drity = atomic  # 11 # P1 has not declared "drity"; the nearest name is "dirty"
          (dirty == 1)   # (marked == 1)   # 12 # P1 has not declared "marked"
          1:dirty=1      # 1:dirt=1        # 18 # P1 has no register "dirt"; the nearest name is "dirty"
          1:dirty=1      # 0:dirty=1       # 18 # P0 has no register "dirty", though P1 has
          (card=0        # (cart=1         # 18 # no thread uses a location "cart"; the nearest name is "card"
          (field, 1      # (feild, 1       # 4  # the nearest name is "field"
          exists         # //              # 18 # the condition is missing
          """)
  void aSlipIsRefusedWithItsLineAndTheNearestName(
      String right, String slip, int line, String message) {
    assertThatThrownBy(() -> CHECKER.prepare(source("aarch64", BROKEN.replace(right, slip))))
        .isInstanceOfSatisfying(
            SourceException.class, mistake -> assertThat(mistake.line()).isEqualTo(line))
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          1:dirty=1      # 1:dirty=2          # no store leads to 1:dirty = 2
          (card=0        # (~(card!=3)        # no store leads to card = 3
          dirty = atomic # int drity = atomic # no store leads to 1:dirty = 1
          exists (       # forall (true \\/   # its condition comes out the same
          """)
  void aStateThatNoStoreLeadsToIsVacuous(String right, String slip, String reason) {
    Litmus litmus = Litmus.ofSource(BROKEN.replace(right, slip));
    CheckResult result = run(new CheckRequest("aarch64", null, null, null, true, litmus));

    assertThat(result.verdict()).isEqualTo("vacuous");
    assertThat(result.limits().getFirst()).startsWith("The test is vacuous").contains(reason);
    assertThat(result.weakest()).isNull();
  }

  @Test
  void aValueThatOnlyArithmeticReachesIsNotVacuous() {
    String counter =
        """
        C counter
        {}
        P0 (atomic_int* n) { int r = atomic_fetch_add(n, 1); }
        P1 (atomic_int* n) { int r = atomic_fetch_add(n, 2); }
        exists (n=3 /\\ 0:r=0 /\\ 1:r=0)
        """;

    assertThat(run(source("rc11", counter)).verdict()).isEqualTo("safe");
  }

  @Test
  void withoutAConditionOnlyARaceIsFound() {
    String plain = "C r\n{}\nP0 (int* x) { *x = 1; }\nP1 (int* x) { int r = *x; }\n";

    assertThat(run(source("rc11", plain)).verdict()).isEqualTo("unsafe");
    assertThat(run(source("tso", plain)).verdict()).isEqualTo("vacuous");
    assertThat(
            run(Checks.litmus("sc", List.of(List.of(Checks.store("x", 1, "seq_cst"))))).verdict())
        .isEqualTo("vacuous");
  }
}
