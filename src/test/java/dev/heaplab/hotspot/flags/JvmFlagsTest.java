package dev.heaplab.hotspot.flags;

import static dev.heaplab.runtime.Heaps.MIB;
import static dev.heaplab.runtime.Heaps.ofFlags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.Plans;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.settings.InvalidSettingException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;

class JvmFlagsTest {
  private static final String EXACT = "-XX:+UseSerialGC -XX:-UseTLAB -Xms64m -Xmx64m";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "java -XX:+UseSerialGC -Xms64m -Xmx64m -jar app.jar -Xmx1g",
        "$ /opt/jdk/bin/java -cp 'my lib/*' -Dname=\"a -Xmx2g b\" -XX:+UseSerialGC -Xms64M"
            + " -Xmx65536k com.example.Main -Xmx1g",
        "export JAVA_OPTS=\"-Xmx1g -XX:+UseSerialGC \\\r\n  -Xms64m -Xmx64m\"",
        "JAVA_OPTS=\"$JAVA_OPTS -XX:+UseG1GC\"\n"
            + "JAVA_OPTS=\"$JAVA_OPTS -XX:-UseG1GC -XX:+UseSerialGC -Xms64m -Xmx64m\"",
        "set JAVA_OPTS=-Xms64m ^\r\n -Xmx64m -XX:+UseSerialGC",
        "\"-XX:+UseSerialGC -Xms64m -Xmx64m\"",
        "\uFEFF# the JVM's options\r\n"
            + "-XX:+UseSerialGC\r\n\r\n"
            + "-XX:InitialHeapSize=67108864\r\n"
            + "-XX:MaxHeapSize=64m\r\n"
            + "#-Xmx1g",
        "\"C:\\Program Files\\Java\\bin\\java.exe\" -XX:+UseSerialGC -Xms64m -Xmx64m"
            + " -Xss1m -XX:+HeapDumpOnOutOfMemoryError Main",
      })
  void readsOptionsAsPeoplePasteThem(String pasted) {
    assertThat(ofFlags(pasted).jvmFlags()).isEqualTo(ofFlags(EXACT).jvmFlags());
    assertThat(ofFlags(pasted).layout().heapBytes()).isEqualTo(64 * MIB);
  }

  static Stream<Named<String>> wrappers() throws IOException {
    String all =
        new ClassPathResource("wrappers.txt", JvmFlagsTest.class)
            .getContentAsString(StandardCharsets.UTF_8);
    return Stream.of(all.split("(?m)^---- "))
        .skip(1)
        .map(each -> each.split("\n", 2))
        .map(each -> Named.of(each[0], each[1]));
  }

  @ParameterizedTest
  @MethodSource("wrappers")
  void findsFlagsInAnyWrapperHoweverItWasSaved(String pasted) {
    for (String saved :
        List.of(pasted, pasted.strip(), "\uFEFF" + pasted.replace("\n", " \r\n\r\n"))) {
      assertThat(Heaps.of(Map.of("collector", "serial", "jvmFlags", saved)).echo())
          .containsEntry("size", 64 * MIB)
          .containsEntry("youngSize", 8 * MIB);
    }
  }

  @Test
  void listsWhatWasUsedAndWhatWasNot() {
    HeapConfig config =
        Heaps.of(
            Map.of(
                "survivorRatio",
                4,
                "jvmFlags",
                "java -server -Xmx1g "
                    + EXACT
                    + " -Xmn8m -XX:NewRatio=3 -XX:SurvivorRatio=2 -Dx=y -jar a.jar -Xmn1m"));
    assertThat(config.echo())
        .containsEntry("jvmFlagsUsed", List.of((EXACT + " -Xmn8m -XX:NewRatio=3").split(" ")))
        .containsEntry(
            "jvmFlagsUnused",
            List.of("-server", "-Xmx1g", "-XX:SurvivorRatio=2", "-Dx=y", "-Xmn1m"));
    assertThat(config.pasted().besides()).containsExactly("-server", "-XX:-UseTLAB", "-Dx=y");
    assertThat(Heaps.of(config.echo()).layout().heapBytes())
        .as("an echo is a request")
        .isEqualTo(64 * MIB);
    assertThat(
            Heaps.of(Map.of("collector", "concurrent", "jvmFlags", "-Xmx8m -XX:SurvivorRatio=2"))
                .echo())
        .containsEntry("jvmFlagsUsed", List.of("-Xmx8m"));
  }

  @Test
  void onlyTheCollectorFieldOverridesACollectorsFlag() {
    for (Plan plan : Plans.all()) {
      plan.jvmFlag()
          .ifPresent(flag -> assertThat(ofFlags("-Xmx64m -XX:+" + flag).plan()).isSameAs(plan));
    }
    String g1 = "-Xmx64m -XX:+UseG1GC";
    HeapConfig idle = Heaps.of(Map.of("jvmFlags", g1, "deadRatio", 700));
    assertThat(idle.plan().name()).isEqualTo("g1");
    assertThat(idle.warnings()).contains("deadRatio has no effect on G1");
    assertThatThrownBy(() -> Heaps.of(Map.of("jvmFlags", g1, "barrier", "cell_state")))
        .hasMessageContaining("one of snapshot");
    assertThat(
            Heaps.of(Map.of("jvmFlags", "-Xmx64m -XX:+UseZGC", "collector", "concurrent")).echo())
        .containsEntry("jvmFlagsUnused", List.of("-XX:+UseZGC"))
        .doesNotContainKeys("survivorRatio", "deadRatio", "baseline");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Xms10G -Xmx10G -XX:+UseG1GC -XX:+ParallelRefProcEnabled -XX:MaxGCPauseMillis=200"
            + " -XX:+UnlockExperimentalVMOptions -XX:+DisableExplicitGC -XX:+AlwaysPreTouch"
            + " -XX:G1NewSizePercent=30 -XX:G1MaxNewSizePercent=40 -XX:G1HeapRegionSize=8M"
            + " -XX:G1ReservePercent=20 -XX:G1HeapWastePercent=5 -XX:G1MixedGCCountTarget=4"
            + " -XX:InitiatingHeapOccupancyPercent=15 -XX:G1MixedGCLiveThresholdPercent=90"
            + " -XX:G1RSetUpdatingPauseTimePercent=5 -XX:SurvivorRatio=32"
            + " -XX:+PerfDisableSharedMem -XX:MaxTenuringThreshold=1",
        "-Xmx1G -Xms1G -server -XX:+UseG1GC -XX:MaxGCPauseMillis=20"
            + " -XX:InitiatingHeapOccupancyPercent=35 -XX:+ExplicitGCInvokesConcurrent"
            + " -XX:MaxInlineLevel=15 -Djava.awt.headless=true",
        "-Xms512m -Xmx512m -XX:+UseG1GC -XX:+PerfDisableSharedMem -XX:MaxGCPauseMillis=250"
            + " -XX:+UseLargePages -XX:HeapDumpPath=${LOG_DIR} -XX:StartFlightRecording:disk=true",
        "-XX:MaxHeapSize=1g -XX:SoftMaxHeapSize=1g -XX:MinHeapDeltaBytes=1m -XX:+SomeVendorsOwn",
        "-Xmx1g -XX:UseSharedSpaces=obsolete",
        "-Xmx1g -XX:+IgnoreUnrecognizedVMOptions -XX:+UseBiasedLocking -Xwhatever"
      })
  void theStockFlagsOfCommonProductsAreSimulated(String pasted) {
    HeapConfig heap = ofFlags(pasted);
    assertThat(heap.plan().name()).isEqualTo("g1");
    assertThat(heap.pasted().unused()).noneMatch(flag -> flag.matches(".*(G1|GC|Ratio).*"));
  }

  @Test
  void setsEveryFieldThatAFlagStandsFor() {
    HeapConfig config =
        ofFlags(
            EXACT
                + " -XX:NewRatio=3 -XX:SurvivorRatio=4 -XX:MaxTenuringThreshold=6"
                + " -XX:TargetSurvivorRatio=90 -XX:MarkSweepDeadRatio=0 -XX:GCCardSizeInBytes=1k"
                + " -XX:+UseCondCardMark -XX:-UseCompactObjectHeaders"
                + " -XX:+UseCompactObjectHeaders");
    assertThat(config.echo())
        .containsAllEntriesOf(
            Map.of(
                "size",
                64 * MIB,
                "cardSize",
                1024L,
                "collector",
                "generational",
                "barrier",
                "conditional_card",
                "compactHeaders",
                true,
                "youngSize",
                16 * MIB,
                "survivorRatio",
                4L,
                "maxTenuringThreshold",
                6L,
                "targetSurvivorRatio",
                90L,
                "deadRatio",
                0L));
    assertThat(config.warnings()).singleElement().asString().startsWith("assumed");
    assertThat(ofFlags(String.join(" ", config.jvmFlags().orElseThrow())).echo())
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes("jvmFlags.*")
        .isEqualTo(config.echo());
  }

  @Test
  void explicitFieldsWin() {
    HeapConfig config =
        Heaps.of(
            Map.of(
                "size",
                "32m",
                "cardSize",
                128,
                "jvmFlags",
                "-Xmx1g -Xmn8m -XX:GCCardSizeInBytes=256"));
    assertThat(config.echo())
        .containsAllEntriesOf(Map.of("size", 32 * MIB, "youngSize", 8 * MIB, "cardSize", 128L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-XX:+UseZGC -Xmx64m | -XX:+UseZGC, a collector that is not modelled",
        "-XX:+UseConcMarkSweepGC -Xmx64m | -XX:+UseConcMarkSweepGC, a collector that is not",
        EXACT + " -XX:+UseG1GC | it also has -XX:+UseSerialGC",
        "-Xmx1g -XX:-UseG1GC | no other is named",
        "-XX:+UseSerialGC -XX:MaxRAMPercentage=75 | gives no size",
        "java -jar app.jar -Xmx1g | -Xmx1g follows the main class or jar",
        EXACT + " -XX:-UseCompressedOops | -XX:-UseCompressedOops, which changes",
        EXACT + " -XX:PretenureSizeThreshold=1m | PretenureSizeThreshold=1m, which changes",
        "-Xmx1g -XX:G1PeriodicGCInterval=5000 | G1PeriodicGCInterval=5000, which changes",
        EXACT + " @more.options | from @more.options, which the text does not give",
        "java $MORE " + EXACT + " | from $MORE, which",
        EXACT + " -XX:SurviorRatio=2 | JDK 25 has no such flag (did you mean SurvivorRatio?)",
        EXACT + " -XX:+UseBiasedLocking | if yours is JDK 17, set jdk",
        EXACT + " -XX:UseG1GC | -XX:UseG1GC, with which a JVM would not start",
        EXACT + " -XX:UseTLAB=false | write -XX:+UseTLAB or -XX:-UseTLAB",
        EXACT + " -xmn8m | -xmn8m, with which",
        EXACT + " -Xmn${YOUNG} | -Xmn${YOUNG}, with a variable",
        EXACT + " -Xmn{{ .Values.young }} | with a variable",
        EXACT + " -Xms1g | more than the maximum heap, 64m",
        EXACT + " -XX:GCCardSizeInBytes=64 | from 128 to 1024",
        EXACT + " -XX:GCCardSizeInBytes=300 | a power of two",
        EXACT + " -XX:MinHeapFreeRatio=80 | at most MaxHeapFreeRatio, 70",
        "-Xmx1g -XX:G1NewSizePercent=20 | -XX:+UnlockExperimentalVMOptions must come before it",
        "java -Xmn1m Old; java " + EXACT + " New | 2 java commands",
        "-XX:MaxRAM=1g -XX:MaxRAMPercentage=75% | a number such as 75",
        "-Xmx2gb | has -Xmx2gb",
        "-Xmx1g -XX:SurvivorRatio=x | -XX:SurvivorRatio=x",
        "-Xmx64g | 31g",
        "please tune my heap | has no JVM flag"
      })
  void refusesWhatAJvmWouldAndWhatIsNotModelled(String pasted, String detail) {
    assertThatThrownBy(() -> ofFlags(pasted))
        .isInstanceOfSatisfying(
            InvalidSettingException.class,
            refusal -> assertThat(refusal.field()).isEqualTo("jvmFlags"))
        .hasMessageContaining(detail);
  }

  @Test
  void tlabsAreTheOneAssumptionAboutFlags() {
    HeapSpec spec = HeapSpec.ofFlags(EXACT).on(new Machine(1L << 30, 1), 25);
    assertThat(spec.resolve().warnings()).isEmpty();
    assertThat(spec.withFlags(EXACT + " -XX:+UseTLAB").resolve().warnings())
        .singleElement()
        .asString()
        .contains("not exact");
  }

  @Test
  void textBeyondTheLimitIsRefused() {
    assertThatThrownBy(() -> ofFlags(EXACT + " ".repeat(1 << 19) + "-Xmx1g"))
        .hasMessageContaining("may have 524288");
  }

  @Test
  void aYoungGenerationAsLargeAsTheHeapLeavesRoomForOld() {
    assertThat(ofFlags(EXACT + " -Xmn64m").echo()).containsEntry("youngSize", 64 * MIB - 65536);
  }

  @Test
  void anyTextGivesAHeapOrAClearRefusal() {
    List<String> pieces =
        List.of(
            "-Xmx",
            "-Xmn",
            "-Xms",
            "-XX:",
            "+",
            "-",
            "=",
            "NewRatio",
            "GCCardSizeInBytes",
            "SurvivorRatio",
            "0",
            "64",
            "9999999999",
            "m",
            "t",
            " ",
            " ",
            "\"",
            "'",
            "\\",
            "\n",
            "#",
            "java",
            "A=",
            "-jar",
            "MaxRAM",
            "-XX:+UseG1GC",
            "-D",
            "$",
            "{",
            "]",
            ",",
            ";",
            "Main",
            "0x",
            ":",
            "&quot;",
            "-cp");
    Random random = new Random(1);
    int accepted = 0;
    for (int round = 0; round < 5_000; round++) {
      String pasted =
          String.join(
              "", random.ints(random.nextInt(10), 0, pieces.size()).mapToObj(pieces::get).toList());
      try {
        HeapConfig heap = ofFlags("-Xmx64m " + pasted);
        assertThat(heap.spec().resolve().layout()).isEqualTo(heap.layout());
        accepted++;
      } catch (InvalidSettingException e) {
        assertThat(e.getMessage()).as(pasted).startsWith(e.field());
      }
    }
    assertThat(accepted).isBetween(250, 4_990);
  }
}
