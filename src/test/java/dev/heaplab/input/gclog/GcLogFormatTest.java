package dev.heaplab.input.gclog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.input.MalformedInputException;
import dev.heaplab.input.Uploads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads what real JVMs wrote: this one, and older ones whose output is in the resources. */
class GcLogFormatTest {
  private static final long MIB = 1 << 20;
  private static final String HEAP = " -Xms32m -Xmx32m -Xmn8m";
  private static final Pattern PAUSE =
      Pattern.compile("GC\\(\\d+\\) Pause .*M\\) (\\d+\\.\\d+)ms$", Pattern.MULTILINE);
  private static final Pattern JVMS_OWN_COUNT =
      Pattern.compile(
          "^(?:Copy|MarkSweepCompact|PS \\w+|G1 \\w+ Generation)=(\\d+)$", Pattern.MULTILINE);

  @TempDir private static Path folder;
  private static LoggedJvm jvm;

  @BeforeAll
  static void compile() {
    jvm = new LoggedJvm(folder);
  }

  private static LogSurvey survey(byte[] log) throws IOException {
    return Uploads.of(folder, log).description().contents(LogContents.class).survey();
  }

  private static LogSurvey survey(String log) throws IOException {
    return survey(log.getBytes(UTF_8));
  }

  private static String stored(String name) throws IOException {
    try (InputStream in =
        new GZIPInputStream(
            GcLogFormatTest.class.getResourceAsStream("/dev/heaplab/logs/" + name + ".log.gz"))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static List<MatchResult> pauseLines(String log) {
    return PAUSE.matcher(log).results().toList();
  }

  private static LogSurvey readWhole(String log) throws IOException {
    LogSurvey survey = survey(log);
    assertThat(survey.unreadExamples()).isEmpty();
    assertThat(survey.pauses()).isPositive().isEqualTo(pauseLines(log).size());
    assertThat(survey.pauseMillis())
        .isCloseTo(
            pauseLines(log).stream().mapToDouble(line -> Double.parseDouble(line.group(1))).sum(),
            within(0.001));
    return survey;
  }

  private static void requireCrowded(String log, String collector, String jdk) throws IOException {
    LogSurvey survey = readWhole(log);
    assertThat(survey.collector()).isEqualTo(collector);
    assertThat(survey.heapBytes()).isEqualTo(32 * MIB);
    assertThat(survey.jvmFlags()).contains("-Xmx32m");
    assertThat(survey.failedPauses())
        .isEqualTo(
            log.lines()
                .filter(
                    Pattern.compile(
                            "\\) Promotion failed|To-space exhausted|Pause.*Evacuation Failure.*ms")
                        .asPredicate())
                .count());
    // Up to JDK 21, Parallel runs a young collection first.
    assertThat(survey.causes().get("System.gc()"))
        .isBetween(1L, collector.equals("parallel") ? 2L : 1L);
    // The program makes 400,000 blocks of 1 KiB.
    assertThat((double) survey.allocatedBytes() / (400_000 << 10)).isBetween(0.9, 1.1);
    if (jdk != null) {
      assertThat(survey.jdk()).startsWith(jdk);
    }
    if (collector.equals("g1")) {
      assertThat(survey.failedPauses()).isPositive();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "11-serial, serial,",
    "11-g1, g1,",
    "11-parallel, parallel,",
    "17-parallel, parallel, 17.",
    "21-parallel, parallel, 21.",
    "17-serial, serial, 17.",
    "17-g1, g1, 17.",
    "21-serial, serial, 21.",
    "21-g1, g1, 21."
  })
  void anOlderJdksCrowdedHeap(String name, String collector, String jdk) throws IOException {
    requireCrowded(stored(name), collector, jdk);
  }

  @ParameterizedTest
  @CsvSource({"Serial, serial", "Parallel, parallel", "G1, g1"})
  void thisJdksCrowdedHeap(String flag, String collector) throws Exception {
    String log = jvm.run("-XX:+Use" + flag + "GC -Xlog:gc*" + HEAP, "crowded");
    requireCrowded(log, collector, Runtime.version().feature() + "");
    assertThat(
            survey(log).kinds().stream()
                .filter(kind -> kind.kind().matches("young|mixed|full"))
                .mapToLong(LogSurvey.Kind::pauses)
                .sum())
        .isEqualTo(
            JVMS_OWN_COUNT.matcher(log).results().mapToLong(m -> Long.parseLong(m.group(1))).sum());
  }

  @Test
  void pinnedRegionsAreFailures() throws Exception {
    String log = jvm.run("-XX:+UseG1GC -Xlog:gc*" + HEAP, "pinning");
    assertThat(readWhole(log).failedPauses())
        .isPositive()
        .isEqualTo(pauseLines(log).stream().filter(m -> m.group().contains("Pinned")).count());
  }

  @ParameterizedTest
  @CsvSource({
    "-XX:+UseSerialGC -Xms48m -Xmx48m -Xmn12m -XX:SurvivorRatio=4, 12",
    "-XX:+UseParallelGC -Xms48m -Xmx48m -Xmn12m -XX:SurvivorRatio=4 -XX:ParallelGCThreads=1, 12",
    "-XX:+UseG1GC -Xms64m -Xmx64m -Xmn16m -XX:G1HeapRegionSize=2m -XX:SurvivorRatio=2, 16"
  })
  void everyDetailAndDecoratorGivesTheSamePauses(String flags, long youngMiB) throws Exception {
    List<String> outputs =
        List.of(
            "gc*:file=%s",
            "gc*:file=%s:none",
            "gc*=trace,safepoint:file=%s:time,pid",
            "gc*,class+load:file=%s:utctime,uptimemillis,timenanos,hostname,tid,level,tags",
            "gc:file=%s:timemillis",
            "gc:file=%s:none");
    StringBuilder command = new StringBuilder(flags);
    for (int i = 0; i < outputs.size(); i++) {
      command.append(" -Xlog:").append(outputs.get(i).formatted(i + ".log"));
    }
    String chatty = jvm.run(command + " -Xlog:gc*", "chatty");
    LogSurvey usual = readWhole(jvm.file("0.log"));
    assertThat(usual.jvmFlags()).isEqualTo(flags);
    assertThat(usual.youngBytes()).isEqualTo(youngMiB * MIB);
    assertThat(usual.missing()).isEmpty();
    assertThat(usual.warnings()).isEmpty();
    assertThat(usual.throughput())
        .isCloseTo(1 - usual.pauseMillis() / usual.elapsedMillis(), within(1e-4));
    assertThat(readWhole(chatty).promotedBytes()).isEqualTo(usual.promotedBytes());
    for (int i = 1; i < outputs.size(); i++) {
      String output = outputs.get(i);
      LogSurvey other = readWhole(jvm.file(i + ".log"));
      boolean detailed = output.startsWith("gc*");
      assertThat(other.kinds()).as(output).isEqualTo(usual.kinds());
      assertThat(other.promotedBytes())
          .as(output)
          .isEqualTo(detailed ? usual.promotedBytes() : null);
      assertThat(other.throughput() == null).as(output).isEqualTo(output.endsWith("none"));
      List<String> missing = other.missing().stream().map(LogSurvey.Missing::field).toList();
      assertThat(missing.contains("promotedBytes")).as(output).isEqualTo(!detailed);
      assertThat(missing.contains("throughput")).as(output).isEqualTo(output.endsWith("none"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-serial", "21-g1"})
  void aFileAsItIsSavedGivesTheSame(String name) throws IOException {
    String log = stored(name);
    LogSurvey clean = survey(log);
    assertThat(survey(Uploads.gzip(log.getBytes(UTF_8)))).isEqualTo(clean);
    assertThat(survey("\uFEFF" + log.strip().replace("\n", "\r\n"))).isEqualTo(clean);
    assertThat(survey(log.replace(") Pause", ")\u00a0Pause"))).isEqualTo(clean);
    assertThat(survey(log.replace("\n", " \n\n")))
        .usingRecursiveComparison()
        .ignoringFields("lines")
        .isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource({
    "11-serial, serial",
    "17-serial, serial",
    "11-parallel, parallel",
    "21-parallel, parallel",
    "11-g1, g1",
    "21-g1, g1"
  })
  void aRotatedFileMayBeginAndEndAtAnyLine(String name, String collector) throws IOException {
    List<String> lines = stored(name).lines().toList();
    Random random = new Random(1);
    for (int i = 0; i < 40; i++) {
      int from = 30 + random.nextInt(lines.size() - 230);
      LogSurvey part = readWhole(String.join("\n", lines.subList(from, from + 200)));
      assertThat(part.collector()).isEqualTo(collector);
      assertThat(part.digest().fromStart()).isFalse();
    }
  }

  @Test
  void rotatedFilesThatAreJoinedWithOneLeftOutSaySo() throws IOException {
    String log = stored("17-serial");
    String joined =
        log.substring(0, log.indexOf('\n', log.indexOf("GC(10)")))
            + log.substring(log.indexOf('\n', log.indexOf("GC(30)")));
    assertThat(readWhole(joined).warnings()).anyMatch(text -> text.contains("out of order: 1"));
  }

  @ParameterizedTest
  @CsvSource({"Pause Young, Pause Novel", "M->, M=>", "ms, s", "GC\\(\\d+\\) Pause, ause"})
  void aPauseLineThatIsNotUnderstoodIsReported(String before, String after) throws IOException {
    String log = stored("21-g1");
    MatchResult victim = pauseLines(log).getFirst();
    String changed = victim.group().replaceFirst(before, after);
    LogSurvey survey = survey(log.replace(victim.group(), changed));
    assertThat(survey.pauses()).isEqualTo(pauseLines(log).size() - 1);
    assertThat(survey.unreadPauses()).isOne();
    assertThat(survey.unreadExamples().getFirst().text()).endsWith(changed);
    assertThat(survey.warnings().getFirst())
        .endsWith("line " + log.substring(0, victim.end()).lines().count());
  }

  @ParameterizedTest
  @CsvSource({"Z, ZGC", "Shenandoah, Shenandoah"})
  void anotherCollectorIsRefusedByNameEvenWithoutItsHead(String flag, String name)
      throws Exception {
    String log = jvm.run("-XX:+Use" + flag + "GC -Xmx64m -Xlog:gc*", "steady");
    for (String text : List.of(log, log.substring(log.indexOf('\n', log.indexOf("GC(1)"))))) {
      assertThatThrownBy(() -> survey(text))
          .isInstanceOf(MalformedInputException.class)
          .hasMessageContainingAll(name, "-XX:+UseG1GC");
    }
  }

  @ParameterizedTest
  @CsvSource({"11-cms, CMS", "8-serial, JDK 8", "8-g1, JDK 8"})
  void soIsAnOlderFormat(String log, String name) {
    assertThatThrownBy(() -> survey(stored(log)))
        .isInstanceOf(MalformedInputException.class)
        .hasMessageContainingAll(name, "-Xlog:gc*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-serial", "21-g1"})
  void damageIsRefusedOrCostsOnlyTheLinesThatItHits(String name) throws IOException {
    String log = stored(name).substring(0, 20_000);
    Random random = new Random(1);
    int read = 0;
    for (int i = 0; i < 300; i++) {
      byte[] damaged = Uploads.damage(log.getBytes(UTF_8), random);
      try {
        if (Uploads.of(folder, damaged).description().contents()
            instanceof LogContents(LogSurvey survey)) {
          assertThat(survey.pauses() + survey.unreadPauses())
              .isGreaterThanOrEqualTo(pauseLines(new String(damaged, UTF_8)).size());
          read++;
        }
      } catch (MalformedInputException refusal) {
        assertThat(refusal).hasMessageContaining("line");
      }
    }
    assertThat(read).isGreaterThan(280);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"log\":\"%s\\n\",\"stream\":\"stdout\",\"time\":\"2026-03-02T09:15:00Z\"}",
        "{\"_PID\":\"42\",\"MESSAGE\":\"%s\",\"_COMM\":\"java\"}",
        "2026-03-02T09:15:00Z,\"%s\",shop-1,\"a, b\"",
        "2026-03-02T09:15:00Z\t%s\tshop-1",
        "2026-03-02T09:15:00Z stdout F %s",
        "%s,shop-1"
      })
  void aLogAsItLeavesAContainerGivesTheSame(String envelope) throws IOException {
    for (String name : List.of("17-serial", "21-g1")) {
      String log = stored(name);
      String escaped = envelope.contains("stream") ? log.replace(">", "\\u003e") : log;
      assertThat(survey(escaped.lines().map(envelope::formatted).collect(Collectors.joining("\n"))))
          .isEqualTo(survey(log));
    }
  }

  @Test
  void theLinesOfTwoJvmsOrOfOneBackwardsAreRefused() throws IOException {
    List<String> lines = stored("21-g1").lines().toList();
    String mixed =
        IntStream.range(0, 500)
            .mapToObj(i -> "[pod/a] " + lines.get(i) + "\n[pod/b] " + lines.get(i + 600))
            .collect(Collectors.joining("\n"));
    assertThatThrownBy(() -> survey(mixed)).hasMessageContainingAll("several JVMs", "grep");
    assertThatThrownBy(() -> survey(String.join("\n", lines.reversed())))
        .hasMessageContainingAll("backwards", "tac");
  }

  @ParameterizedTest
  @CsvSource({
    "fffe5b00, UTF-16",
    "504b03040a00, zip",
    "464c52000002, heaplab-recorder.jar",
    "89504e470d0a1a0a, none of",
    "636c6173732041207b7d0a, none of"
  })
  void aWrongFileIsNamed(String hex, String named) {
    assertThatThrownBy(() -> survey(HexFormat.of().parseHex(hex)))
        .hasMessageContainingAll(named, "a recording", "a GC log", "a heap dump", "a trace");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:+UseSerialGC -Xms16m -Xmx64m",
        "-XX:+UseSerialGC -Xms16m -Xmx64m -Xmn6m",
        "-XX:+UseParallelGC -XX:InitialHeapSize=16m -Xmx64m",
        "-XX:+UseParallelGC -Xms20m -Xmx64m -XX:NewRatio=1"
      })
  void aHeapThatGrowsGivesItsJvm(String flags) throws Exception {
    LogSurvey survey =
        readWhole(jvm.run(flags + " -XX:ActiveProcessorCount=3 -Xlog:gc*", "steady"));
    ObservedJvm observed = survey.jvm();
    assertThat(observed.flags()).isEqualTo(flags);
    assertThat(observed.jdk()).isEqualTo(Runtime.version().feature());
    assertThat(observed.machine().processors()).isEqualTo(3);
    assertThat(observed.mutatorTime().millisAt(survey.allocatedBytes()))
        .isCloseTo(survey.elapsedMillis() - survey.pauseMillis(), within(0.01));
    assertThat(survey.unknownFlags()).contains("MaxTenuringThreshold").doesNotContain("-Xms");
  }

  @Test
  void theCurveOfTimeEndsAtTheLastPauseHoweverCloseThatIs() throws IOException {
    String log =
        """
        [0.000s][info][gc] Using Serial
        [0.100s][info][gc] GC(0) Pause Young (Allocation Failure) 9M->1M(30M) 10.000ms
        [0.102s][info][gc] GC(1) Pause Young (Allocation Failure) 9M->1M(30M) 2.400ms
        """;
    assertThat(survey(log).jvm().mutatorTime().millisAt(17 * MIB)).isEqualTo(90);
    String full = "[0.110s][info][gc] GC(2) Pause Full (System.gc()) 1M->1M(30M) 3.000ms\n";
    assertThat(survey(log + full).jvm().mutatorTime().millisAt(17 * MIB)).isEqualTo(95);
  }

  @Test
  void markingAndCardScanningAreTimedWhereG1LogsThem() throws Exception {
    String log = jvm.run("-XX:+UseG1GC -Xlog:gc*,gc+phases=debug" + HEAP, "crowded");
    Dialect.Phases phases = readWhole(log).digest().phases();
    assertThat(phases.markingMillis()).isPositive();
    assertThat(phases.scannedCards()).isPositive();
    assertThat(phases.cardScanMillis()).isLessThan(phases.scanningPauseMillis());
  }
}
