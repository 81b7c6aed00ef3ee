package dev.heaplab.hotspot.flags;

import static dev.heaplab.runtime.Heaps.MIB;
import static dev.heaplab.runtime.Heaps.ofFlags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.plan.HeapConfig;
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
        "\"C:\\Program Files\\Java\\bin\\java.exe\" %JAVA_OPTS% -XX:+UseSerialGC -Xms64m -Xmx64m"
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
      assertThat(ofFlags(saved).values())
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
    assertThat(config.values())
        .containsEntry("jvmFlagsUsed", List.of((EXACT + " -Xmn8m").split(" ")))
        .containsEntry(
            "jvmFlagsUnused",
            List.of(
                "-server", "-Xmx1g", "-XX:NewRatio=3", "-XX:SurvivorRatio=2", "-Dx=y", "-Xmn1m"));
    assertThat(Heaps.of(config.echo()).layout().heapBytes())
        .as("an echo is a request")
        .isEqualTo(64 * MIB);
    assertThat(
            Heaps.of(Map.of("collector", "concurrent", "jvmFlags", "-Xmx8m -XX:SurvivorRatio=2"))
                .values())
        .containsEntry("jvmFlagsUsed", List.of("-Xmx8m"));
  }

  @Test
  void aCollectorsFlagSelectsItsPlanUnlessTheRequestNeedsAnother() {
    for (Plan plan : Plans.all()) {
      plan.jvmFlag()
          .map(flag -> "-Xmx64m -XX:+" + flag)
          .ifPresent(
              flags -> {
                assertThat(ofFlags(flags).plan()).isSameAs(plan);
                for (Map.Entry<String, Object> field :
                    Map.<String, Object>of(
                            "collector",
                            "generational",
                            "deadRatio",
                            7,
                            "barrier",
                            "cell_state",
                            "youngSize",
                            "63m",
                            "cardSize",
                            32)
                        .entrySet()) {
                  HeapConfig config =
                      Heaps.of(Map.of("jvmFlags", flags, field.getKey(), field.getValue()));
                  assertThat(config.warnings().toString().contains("gives way"))
                      .isEqualTo(!config.plan().equals(plan));
                }
                assertThat(Heaps.of(Map.of("jvmFlags", flags, "barrier", "cell_state")).plan())
                    .isSameAs(Plans.byDefault());
                assertThat(ofFlags(flags + " -XX:+UseZGC").plan()).isSameAs(Plans.byDefault());
              });
    }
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
    assertThat(config.values())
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
    assertThat(config.warnings()).isEmpty();
    assertThat(ofFlags(String.join(" ", config.jvmFlags().orElseThrow())).values())
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes("jvmFlags.*")
        .isEqualTo(config.values());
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
    assertThat(config.values())
        .containsAllEntriesOf(Map.of("size", 32 * MIB, "youngSize", 8 * MIB, "cardSize", 128L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-XX:+UseZGC -XX:-UseTLAB -Xms64m -Xmx64m | -XX:+UseZGC is not modelled; simulated the"
            + " Serial collector",
        "-XX:-UseTLAB -Xms64m -Xmx64m | usually means G1",
        "-XX:+UseSerialGC -XX:-UseTLAB | no -Xmx",
        EXACT + " -Xms8m | -Xms is below -Xmx",
        EXACT + " -XX:-UseCompressedOops | simulated 4-byte references",
        EXACT + " -XX:PretenureSizeThreshold=1m | PretenureSizeThreshold=1m is not modelled",
        EXACT + " @more.options | @more.options were not read",
        "java $MORE " + EXACT + " | $MORE were not read",
        EXACT + " -XX:+UseTLAB | not exact",
        EXACT
            + " -XX:SurviorRatio=2 | SurviorRatio=2 is not a flag of JDK 25 (did you mean"
            + " SurvivorRatio?)",
        EXACT + " -XX:UseG1GC | -XX:UseG1GC is not written as",
        EXACT + " -xmn8m | -xmn8m is not written as",
        EXACT + " -Xmn${YOUNG} | -Xmn${YOUNG} has a variable",
        EXACT + " -Xmn{{ .Values.young }} | has a variable",
        EXACT + " -Xms1g | would not start with -Xms1g",
        EXACT + " -jar app.jar -Xmn8m | -Xmn8m follows the main class or jar",
        "java -Xmn1m Old; java " + EXACT + " New | 2 java commands",
        "-XX:+UseSerialGC -XX:-UseTLAB -XX:MaxRAMPercentage=75 | add -XX:MaxRAM",
      })
  void saysWhatItSimulatedInPlaceOfWhatIsNotModelled(String pasted, String warning) {
    assertThat(ofFlags(pasted).warnings()).singleElement().asString().contains(warning);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-Xmx2gb | jvmFlags -Xmx is \"2gb\"",
        "-XX:SurvivorRatio=x | -XX:SurvivorRatio",
        "-Xmx64g | 31g"
      })
  void refusesWhatAJvmWould(String pasted, String detail) {
    assertThatThrownBy(() -> ofFlags(pasted))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContaining(detail);
  }

  @Test
  void textBeyondTheLimitIsPassedOverWithAWarning() {
    HeapConfig config = ofFlags(EXACT + " ".repeat(1 << 19) + "-Xmx1g");
    assertThat(config.values()).containsEntry("size", 64 * MIB);
    assertThat(config.warnings()).singleElement().asString().contains("characters were read");
  }

  @Test
  void textWithoutFlagsIsNamed() {
    assertThat(ofFlags("please tune my heap").warnings())
        .contains("jvmFlags: found no JVM flag in \"please tune my heap\"");
  }

  @Test
  void aYoungGenerationAsLargeAsTheHeapLeavesRoomForOld() {
    assertThat(ofFlags(EXACT + " -Xmn64m").values()).containsEntry("youngSize", 64 * MIB - 65536);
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
    for (int round = 0; round < 20_000; round++) {
      String pasted =
          String.join(
              "", random.ints(random.nextInt(10), 0, pieces.size()).mapToObj(pieces::get).toList());
      try {
        assertThat(ofFlags(pasted).offHeapBytes()).isPositive();
        accepted++;
      } catch (InvalidSettingException e) {
        assertThat(e.getMessage()).as(pasted).startsWith(e.field());
      }
    }
    assertThat(accepted).isBetween(1000, 19_990);
  }
}
