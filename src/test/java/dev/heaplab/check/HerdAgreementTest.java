package dev.heaplab.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HerdAgreementTest {
  @ParameterizedTest
  @MethodSource("dev.heaplab.check.HerdProgram#all")
  void outcomesEqualHerds(HerdProgram program) {
    for (String model : Checks.MODELS) {
      CheckResult result = Checks.run(Checks.litmus(model, program.threads()));

      assertThat(result.verdict()).isEqualTo("vacuous");
      assertThat(result.outcomes())
          .as(model)
          .containsExactlyInAnyOrderElementsOf(program.outcomes().get(model));
    }
  }

  @ParameterizedTest
  @MethodSource("dev.heaplab.check.HerdFile#all")
  void filesHaveHerdsOutcomesInHerdsOrder(HerdFile file) {
    Map.of("sc", file.sc(), "rc11", file.rc11(), "aarch64", file.aarch64())
        .forEach(
            (model, outcomes) -> {
              CheckResult result = Checks.run(Checks.source(model, file.source()));

              assertThat(result.outcomes()).as(model).isEqualTo(outcomes);
              assertThat(result.race()).as(model).isEqualTo(file.race());
            });
  }
}
