package dev.heaplab.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Helm makes of the chart without a cluster. */
class ChartIT {
  static final String CHART = "helm/heaplab";
  static final String FULL_VALUES = "--values=src/test/resources/deployment/full-values.yaml";

  private static ExternalProgram helm;

  @BeforeAll
  static void findHelm() {
    helm = ExternalProgram.named("helm");
  }

  @Test
  void itPassesLint() {
    helm.run("lint", "--strict", CHART);
    helm.run("lint", "--strict", CHART, FULL_VALUES);
  }

  @Test
  void theMemoryLimitFollowsTheBudget() {
    assertThat(helm.run("template", CHART, "--set=server.memory.offHeapBudget=7.5Gi"))
        .containsPattern("HEAPLAB_MEMORY_BUDGET\\s+value: 7680m")
        .containsPattern("limits:\\s+memory: 9216Mi");
  }

  @Test
  void existingSecretsAndClaimsAreUsedInsteadOfNewOnes() {
    String existing = "auth.existingSecret=a,database.existingSecret=b,persistence.existingClaim=c";

    assertThat(helm.run("template", CHART, FULL_VALUES, "--set=" + existing))
        .contains("name: \"a\"", "name: \"b\"", "claimName: \"c\"")
        .doesNotContain("kind: Secret", "kind: PersistentVolumeClaim");
  }

  @ParameterizedTest
  @CsvSource({
    "worker.replicas=2,                  database.url must name a PostgreSQL",
    "server.resources.limits.memory=2Gi, add up to 3584Mi",
    "persistence.size=10Gi,              must be less than persistence.size",
    "ingress.enabled=true,               ingress.host must be set",
    "server.replicas=2,                  replicas",
    "server.memory.offHeapBudget=lots,   offHeapBudget",
    "database.url=postgres://db/heaplab, jdbc:postgresql"
  })
  void valuesThatCannotWorkAreRefused(String value, String cause) {
    assertThat(helm.refusal("template", CHART, "--set=" + value)).contains(cause);
  }
}
