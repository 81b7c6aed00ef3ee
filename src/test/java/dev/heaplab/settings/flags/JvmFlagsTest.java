package dev.heaplab.settings.flags;

import static dev.heaplab.runtime.Heaps.MIB;
import static dev.heaplab.runtime.Heaps.ofFlags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.settings.InvalidSettingException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JvmFlagsTest {
  private static final String EXACT = "-XX:+UseSerialGC -Xms64m -Xmx64m";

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
    assertThat(ofFlags(pasted).warnings()).isEmpty();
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
        .ignoringFields("jvmFlags")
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
        "-XX:+UseZGC -Xms64m -Xmx64m | -XX:+UseZGC is not modelled; simulated the Serial collector",
        "-Xms64m -Xmx64m | usually means G1",
        "-XX:+UseSerialGC | no -Xmx",
        "-XX:+UseSerialGC -Xms8m -Xmx64m | -Xms is below -Xmx",
        EXACT + " -XX:-UseCompressedOops | simulated 4-byte references",
        EXACT + " -XX:PretenureSizeThreshold=1m | PretenureSizeThreshold=1m is not modelled",
        EXACT + " @more.options | @more.options were not read",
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
        "-Xmx1g \"-Da=b | never closed",
        "-Xmx64g | 31g"
      })
  void refusesWhatAJvmWould(String pasted, String detail) {
    assertThatThrownBy(() -> ofFlags(pasted))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContaining(detail);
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
    assertThat(accepted).isBetween(1000, 19_000);
  }
}
