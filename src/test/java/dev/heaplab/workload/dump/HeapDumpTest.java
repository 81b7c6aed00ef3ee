package dev.heaplab.workload.dump;

import static dev.heaplab.heap.stats.Counter.ALLOCATED_BYTES;
import static dev.heaplab.heap.stats.Counter.ALLOCATED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.CARDS_SCANNED;
import static dev.heaplab.heap.stats.Counter.REFERENCE_STORES;
import static dev.heaplab.runtime.Heaps.KIB;
import static dev.heaplab.runtime.Heaps.MIB;
import static dev.heaplab.runtime.Heaps.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.InputFormats;
import dev.heaplab.input.MalformedInputException;
import dev.heaplab.input.Uploads;
import dev.heaplab.input.hprof.HprofFormat;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.WorkloadContext;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeapDumpTest {
  private static final int ENTRIES = 30_000;

  @TempDir static Path shared;
  private static InputFile real;

  @TempDir Path folder;

  @BeforeAll
  static void dumpAJvm() throws Exception {
    Path file = shared.resolve("real.hprof");
    DumpedProgram.dump(file, ENTRIES);
    real = new InputFile(file, InputFormats.describe(file, Long.MAX_VALUE));
  }

  static RunOutcome load(Simulation heap, InputFile file, HeapDump.Churn churn) {
    return Heaps.attempt(
        heap, new HeapDump("d", churn).prepare(new WorkloadContext(file, 0)), VERIFIED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void hasTheJvmsOwnObjectsAndBytes(boolean compact) throws Exception {
    Path file = folder.resolve("heap.hprof");
    Matcher total =
        Pattern.compile("Total +(\\d+) +(\\d+)")
            .matcher(
                DumpedProgram.dump(
                    file,
                    ENTRIES,
                    "-XX:" + (compact ? "+" : "-") + "UseCompactObjectHeaders",
                    "-Dparked=1000"));
    assertThat(total.find()).isTrue();
    InputFile input =
        Uploads.of(
            folder, compact ? Uploads.gzip(Files.readAllBytes(file)) : Files.readAllBytes(file));
    try (Simulation heap =
        new Simulation(
            Heaps.config(
                "generational", BarrierKind.CARD, 32 * MIB, 4 * MIB, 512, compact, Map.of()))) {
      RunOutcome outcome = load(heap, input, null);
      RunResult result = Heaps.succeeded(outcome);
      assertThat(result.count(ALLOCATED_OBJECTS))
          .isEqualTo(input.description().contents(HprofFormat.Survey.class).objects())
          .isCloseTo(Long.parseLong(total.group(1)), withinPercentage(1));
      assertThat(result.count(ALLOCATED_BYTES))
          .isCloseTo(Long.parseLong(total.group(2)), withinPercentage(2));
      long reachable = heap.read(HeapReader::stats).reachable().count();
      assertThat(reachable)
          .isGreaterThan(5L * ENTRIES)
          .isEqualTo(result.count(ALLOCATED_OBJECTS) - result.workload().get("unreachableObjects"));
      assertThat(outcome.warnings()).singleElement().asString().contains("% of the dump's objects");
    }
  }

  @ParameterizedTest
  @MethodSource("dev.heaplab.runtime.Heaps#cardCollectors")
  void churnHasTheRateAskedForAndKeepsTheGraph(String collector) {
    try (Simulation heap =
        new Simulation(Heaps.config(collector, BarrierKind.CARD, 16 * MIB, 2 * MIB, 512))) {
      load(heap, real, null);
      long loaded = heap.read(HeapReader::stats).reachable().bytes();
      RunResult scattered =
          Heaps.succeeded(load(heap, real, new HeapDump.Churn(8 * MIB, 500.0, 0.0)));
      assertThat(scattered.count(ALLOCATED_BYTES)).isCloseTo(8 * MIB, withinPercentage(1));
      assertThat(scattered.count(REFERENCE_STORES)).isCloseTo(4000, withinPercentage(1));
      assertThat(heap.read(HeapReader::stats).reachable().bytes())
          .isCloseTo(loaded, withinPercentage(1));
      RunResult local = Heaps.succeeded(load(heap, real, new HeapDump.Churn(8 * MIB, 500.0, 0.95)));
      assertThat(local.count(CARDS_SCANNED))
          .isPositive()
          .isLessThan(scattered.count(CARDS_SCANNED) / 3);
    }
  }

  @ParameterizedTest
  @CsvSource({"generational, 2", "generational, 1", "generational, 8", "concurrent, 2"})
  void aHeapThatIsTooSmallIsToldASizeThatWorks(String collector, int newRatio) {
    LongFunction<HeapConfig> ofSize =
        size ->
            Heaps.of(
                Map.of(
                    "collector", collector, "size", size, "jvmFlags", "-XX:NewRatio=" + newRatio));
    Matcher advice;
    try (Simulation heap = new Simulation(ofSize.apply(2 * MIB))) {
      RunOutcome outcome = load(heap, real, null);
      assertThat(outcome.error().kind()).isEqualTo("out_of_memory");
      assertThat(outcome.result().count(ALLOCATED_OBJECTS)).isZero();
      advice = Pattern.compile("a size of (\\d+)m").matcher(outcome.error().message());
      assertThat(advice.find()).isTrue();
    }
    long size = Long.parseLong(advice.group(1)) * MIB;
    try (Simulation heap = new Simulation(ofSize.apply(size))) {
      assertThat(load(heap, real, null).error()).isNull();
    }
  }

  @Test
  void aDumpThatIsCutShortIsRefusedEvenBetweenRecords() throws IOException {
    byte[] whole = Files.readAllBytes(real.path());
    for (int length : new int[] {15, whole.length / 2, whole.length - 9}) {
      assertThatThrownBy(() -> Uploads.of(folder, Arrays.copyOf(whole, length)))
          .isInstanceOf(MalformedInputException.class)
          .hasMessageEndingWith("offset " + length);
    }
  }

  /**
   * Version 1.0.1 with 4-byte ids, and the classes after their instance: root -> 1 -> array 2 ->
   * {3, a missing object}.
   */
  static byte[] smallDump() {
    ByteBuffer body = ByteBuffer.allocate(300);
    body.put((byte) 0xFF).putInt(1);
    body.put((byte) 0x21).putInt(1).putInt(0).putInt(11).putInt(12).putLong(7).putInt(2);
    body.put((byte) 0x22).putInt(2).putInt(0).putInt(2).putInt(10).putInt(3).putInt(99);
    body.put((byte) 0x23).putInt(3).putInt(0).putInt(3).put((byte) 5).put(new byte[6]);
    for (int id = 10; id <= 11; id++) {
      body.put((byte) 0x20).putInt(id).putInt(0).putInt(id == 10 ? 0 : 10).put(new byte[28]);
      body.putShort((short) 1).putInt(0).put((byte) (id == 10 ? 2 : 11));
    }
    ByteBuffer file = ByteBuffer.allocate(40 + body.position());
    file.put("JAVA PROFILE 1.0.1\0".getBytes())
        .putInt(4)
        .putLong(0)
        .put((byte) 0x0C)
        .putInt(0)
        .putInt(body.position());
    return file.put(body.flip()).array();
  }

  private static HeapConfig small(int round) {
    return Heaps.config(
        round % 2 == 0 ? "generational" : "concurrent",
        BarrierKind.CARD,
        512 * KIB,
        192 * KIB,
        128);
  }

  @Test
  void loadsInheritedFieldsWhateverTheOrderOfTheRecords() throws IOException {
    try (Simulation heap = new Simulation(small(0))) {
      assertThat(
              Heaps.succeeded(load(heap, Uploads.of(folder, smallDump()), null))
                  .count(ALLOCATED_BYTES))
          .isEqualTo(24 + 24 + 24 + 2 * 112);
      assertThat(heap.read(HeapReader::stats).reachable().count()).isEqualTo(3);
    }
  }

  @Test
  void damagedDumpsAreRefusedOrLoadedButNeverCrash() throws IOException {
    Random random = new Random(1);
    int loaded = 0;
    for (int round = 0; round < 800; round++) {
      try (Simulation heap = new Simulation(small(round))) {
        InputFile input = Uploads.of(folder, Uploads.damage(smallDump(), random));
        RunOutcome outcome = load(heap, input, new HeapDump.Churn(4 * KIB, 5000.0, 0.5));
        assertThat(outcome.error() == null ? "" : outcome.error().kind()).isIn("", "invalid_input");
        loaded++;
      } catch (MalformedInputException e) {
        assertThat(e.getMessage()).containsPattern("(line|offset) \\d+");
      }
    }
    assertThat(loaded).isBetween(30, 750);
  }
}
