package dev.heaplab.check;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HerdAgreementTest {
  @ParameterizedTest
  @MethodSource("dev.heaplab.check.HerdProgram#all")
  void outcomesEqualHerds(HerdProgram program) {
    for (String model : Checks.MODELS) {
      CheckResult result = Checks.run(Checks.litmus(model, program.threads()));

      assertThat(result.verdict()).isEqualTo("safe");
      assertThat(result.outcomes())
          .as(model)
          .containsExactlyInAnyOrderElementsOf(program.outcomes().get(model));
    }
  }
}
