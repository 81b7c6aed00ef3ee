package dev.heaplab.deployment;

import static dev.heaplab.deployment.ChartIT.CHART;
import static dev.heaplab.deployment.ChartIT.FULL_VALUES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.api.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** The chart, installed on a real API server in a namespace that allows only restricted pods. */
@Tag("slow")
class KubernetesIT {
  @TempDir static Path home;

  private static KubernetesApi server;
  private static ExternalProgram helm;
  private static ExternalProgram kubectl;

  @BeforeAll
  static void start() throws Exception {
    server = new KubernetesApi(home);
    helm = server.client("helm").with("--namespace=lab");
    kubectl = server.client("kubectl").with("--namespace=lab");
    kubectl.run("create", "namespace", "lab");
    kubectl.run("label", "namespace", "lab", "pod-security.kubernetes.io/warn=restricted");
    kubectl.run("apply", "--filename=src/test/resources/deployment/operator-kinds.yaml");
    kubectl.run("wait", "--for=condition=Established", "customresourcedefinitions", "--all");
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void defaultValuesGiveOneServerWhoseVolumeOutlivesIt() throws IOException {
    strictDryRun("plain").run();
    helm.run("install", "plain", CHART);

    JsonNode deployment = get("deployment/plain-heaplab").get("spec");
    assertThat(deployment.get("replicas").asInt()).isOne();
    assertThat(deployment.at("/strategy/type").asString()).isEqualTo("Recreate");
    String claim = deployment.findValue("claimName").asString();

    helm.run("uninstall", "plain");
    assertThat(get("persistentvolumeclaim/" + claim).get("metadata").has("deletionTimestamp"))
        .isFalse();
  }

  @Test
  void fullValuesGiveWorkersAndMonitoring() throws IOException {
    strictDryRun("full", FULL_VALUES).run();
    helm.run("install", "full", CHART, FULL_VALUES);

    assertThat(get("deployment/full-heaplab-worker").at("/spec/replicas").asInt()).isEqualTo(3);
    assertThat(secret("full-heaplab-database", "password")).isEqualTo("a \"quoted\": password");
    assertThat(get("ingress/full-heaplab").findValue("service").get("name").asString())
        .isEqualTo("full-heaplab");
    assertThat(get("configmap/full-heaplab-dashboards").get("data").valueStream())
        .map(file -> new Dashboard(Json.read(file.asString())))
        .containsExactlyInAnyOrderElementsOf(Dashboard.all());
    assertThat(get("prometheusrule/full-heaplab").findValues("expr"))
        .isNotEmpty()
        .allMatch(rule -> rule.asString().contains("installation=\"lab/full\""));
    String[] scraped =
        get("servicemonitor/full-heaplab").findValue("matchLabels").properties().stream()
            .map(label -> label.getKey() + "=" + label.getValue().asString())
            .toArray(String[]::new);
    assertThat(kubectl.run("get", "services", "-o=name", "-l=" + String.join(",", scraped)).lines())
        .containsExactly("service/full-heaplab", "service/full-heaplab-worker");
  }

  @Test
  void theTokenSurvivesAnUpgradeUnlessAnotherIsGiven() {
    helm.run("install", "kept", CHART);
    String token = secret("kept-heaplab", "token");
    JsonNode pod = get("deployment/kept-heaplab").at("/spec/template");
    assertThat(token).hasSize(40);

    helm.run("upgrade", "kept", CHART, "--set=dashboards.enabled=true");
    assertThat(secret("kept-heaplab", "token")).isEqualTo(token);
    assertThat(get("deployment/kept-heaplab").at("/spec/template")).as("no restart").isEqualTo(pod);

    helm.run("upgrade", "kept", CHART, "--set=auth.token=chosen");
    assertThat(secret("kept-heaplab", "token")).isEqualTo("chosen");
    assertThat(get("deployment/kept-heaplab").at("/spec/template"))
        .as("a restart")
        .isNotEqualTo(pod);
  }

  @Test
  void anUpgradeStopsEveryOldWorkerAtOnceEvenIfTheyUsedToRoll() throws IOException {
    Path rolling = home.resolve("rolling");
    FileSystemUtils.copyRecursively(Path.of(CHART), rolling);
    Path worker = rolling.resolve("templates/worker.yaml");
    Files.writeString(
        worker, Files.readString(worker).replaceFirst("  strategy:\n(    .*\n)+", ""));
    helm.run("install", "old", rolling.toString(), FULL_VALUES);
    String strategy = "/spec/strategy/rollingUpdate";
    assertThat(get("deployment/old-heaplab-worker").at(strategy + "/maxUnavailable").asString())
        .isEqualTo("25%");

    helm.run("upgrade", "old", CHART, FULL_VALUES, "--set=image.tag=next");

    assertThat(get("deployment/old-heaplab-worker").at(strategy))
        .isEqualTo(Json.read("{\"maxSurge\": 0, \"maxUnavailable\": \"100%\"}"));
    helm.run("uninstall", "old");
  }

  @Test
  void theDryRunWouldNoticeAPodThatIsNotRestricted() throws IOException {
    assertThat(strictDryRun("lax", "--set=podSecurityContext.runAsNonRoot=false").refusal())
        .contains("PodSecurity");
  }

  /** Unlike an install, this fails on an unknown field and on Pod Security's warnings. */
  private static ExternalProgram strictDryRun(String release, String... options)
      throws IOException {
    String manifest = helm.with("template", release, CHART).run(options);
    return kubectl.with(
        "apply",
        "--dry-run=server",
        "--validate=strict",
        "--warnings-as-errors",
        "--filename=" + Files.writeString(home.resolve(release + ".yaml"), manifest));
  }

  private static JsonNode get(String object) {
    return Json.read(kubectl.run("get", object, "--output=json"));
  }

  private static String secret(String name, String key) {
    String encoded = get("secret/" + name).get("data").get(key).asString();
    return new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8);
  }
}
