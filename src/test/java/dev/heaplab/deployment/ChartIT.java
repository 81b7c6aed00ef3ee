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
  void javaOptionsJoinTheHeapSizeAndNoVariableIsSetTwice() {
    String pods =
        helm.run(
            "template",
            CHART,
            FULL_VALUES,
            "--set-json=server.extraEnv=[{'name': 'JDK_JAVA_OPTIONS', 'value': '-Xss2m -Da=b'}, {'name': 'HEAPLAB_ROLE', 'value': 'SERVER'}]"
                .replace('\'', '"'),
            "--set-json=worker.extraEnv=[{'name': 'JDK_JAVA_OPTIONS', 'valueFrom': {'configMapKeyRef': {'name': 'jvm', 'key': 'flags'}}}]"
                .replace('\'', '"'));

    assertThat(pods.split("kind: Deployment"))
        .filteredOn(part -> part.contains("containers:"))
        .allSatisfy(
            pod ->
                assertThat(pod)
                    .containsOnlyOnce("name: JDK_JAVA_OPTIONS")
                    .containsOnlyOnce("name: HEAPLAB_ROLE"))
        .satisfiesExactly(
            server ->
                assertThat(server)
                    .containsPattern("value: -Xmx\\d+m -Xss2m -Da=b")
                    .contains("value: SERVER"),
            worker ->
                assertThat(worker)
                    .containsPattern(
                        "(?s)name: EXTRA_JAVA_OPTIONS.*name: jvm.*value: -Xmx\\d+m"
                            + " \\$\\(EXTRA_JAVA_OPTIONS\\)"));
    assertThat(
            helm.refusal(
                "template",
                CHART,
                "--set=server.extraEnv[0].name=JDK_JAVA_OPTIONS,server.extraEnv[0].value=-Xmx8g"))
        .contains("set server.memory.javaHeap");
  }

  @Test
  void existingSecretsAndClaimsAreUsedInsteadOfNewOnes() {
    String existing = "auth.existingSecret=a,database.existingSecret=b,persistence.existingClaim=c";

    assertThat(helm.run("template", CHART, FULL_VALUES, "--set=" + existing))
        .contains("name: a\n", "name: b\n", "claimName: \"c\"")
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
