package dev.heaplab.workload.trace;

import static dev.heaplab.heap.stats.Counter.ALLOCATED_BYTES;
import static dev.heaplab.heap.stats.Counter.ALLOCATED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.VERIFIED_COLLECTIONS;
import static dev.heaplab.runtime.Heaps.KIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.input.InputFormats;
import dev.heaplab.input.InputTooLargeException;
import dev.heaplab.input.MalformedInputException;
import dev.heaplab.input.Uploads;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.inspect.Census;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.workload.WorkloadContext;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TraceTest {
  /** Leaves 1 rooted, 2 in its slot, 3 in a static and 5 newborn; 4 is garbage. */
  private static final String TRACE =
      """
      % a comment
      a T0 O1 S30 N1 C1
      + T0 O1
      + O1
      a T1 O2 S8 N4
      w T1 P1 #0 O2 F16 S8 V0
      a T1 O3 S16 N0
      c C1 F8 O3
      a T1 O4 S16 N0
      - T0 O1
      r T1 O1 I0
      x T0 L1
      a T2 O5 S40 N0
      """;

  @TempDir Path folder;
  private Census.Amount reachable;

  private RunOutcome replay(String collector, byte[] content) throws IOException {
    try (Simulation heap =
        new Simulation(Heaps.config(collector, BarrierKind.CARD, 512 * KIB, 192 * KIB, 128))) {
      RunOutcome outcome =
          Heaps.attempt(
              heap,
              new Trace("t").prepare(new WorkloadContext(Uploads.of(folder, content), 0)),
              Heaps.VERIFIED);
      reachable = heap.read(HeapReader::stats).reachable();
      return outcome;
    }
  }

  private RunOutcome replay(String text) throws IOException {
    return replay("generational", text.getBytes(StandardCharsets.UTF_8));
  }

  @Test
  void followsTheRulesForRootsAndSizes() throws IOException {
    RunOutcome outcome = replay(TRACE);
    assertThat(outcome.warnings()).isEmpty();
    assertThat(outcome.result().count(ALLOCATED_OBJECTS)).isEqualTo(5);
    assertThat(reachable).isEqualTo(new Census.Amount(4, 32 + 32 + 16 + 40));
  }

  @Test
  void theWayAFileWasSavedMakesNoDifference() throws IOException {
    long bytes = replay(TRACE).result().count(ALLOCATED_BYTES);
    Census.Amount clean = reachable;
    for (String saved :
        List.of(
            TRACE.replace("\n", "\r\n"),
            TRACE.replace("\n", "\r"),
            TRACE.replace("\n", " \n\n  "),
            "\uFEFF" + TRACE,
            TRACE.strip(),
            TRACE.replace(" ", "\t"),
            TRACE.toUpperCase(),
            TRACE.toLowerCase())) {
      assertThat(replay(saved).result().count(ALLOCATED_BYTES)).isEqualTo(bytes);
      assertThat(reachable).isEqualTo(clean);
    }
    assertThat(
            replay("generational", Uploads.gzip(TRACE.getBytes())).result().count(ALLOCATED_BYTES))
        .isEqualTo(bytes);
  }

  @ParameterizedTest
  @MethodSource("dev.heaplab.runtime.Heaps#cardCollectors")
  void idsFollowTheirObjectsAndLinesThatNameTheDeadAreSkipped(String collector) throws IOException {
    StringBuilder trace =
        new StringBuilder("a T0 O1 S16 N1\n+ T0 O1\na T0 O2 S16 N1\na T1 O3 S16 N1\n");
    for (int id = 10; id < 5000; id++) {
      trace.append("a T0 O%1$d S800 N1\nw T0 P1 #0 O%1$d\n".formatted(id));
    }
    trace.append("+ T0 O2\nw T0 P1 #0 O2\n+ T1 O3\n- T1 O1\n");
    RunOutcome outcome = replay(collector, trace.toString().getBytes());
    assertThat(Heaps.succeeded(outcome).count(VERIFIED_COLLECTIONS)).isGreaterThan(3);
    assertThat(outcome.warnings())
        .filteredOn(warning -> warning.startsWith("skipped"))
        .satisfiesExactly(
            warning ->
                assertThat(warning).contains("skipped 2 lines", "already collected", "line 9985"),
            warning -> assertThat(warning).contains("skipped 1 line removing a root"));
    assertThat(reachable).isEqualTo(new Census.Amount(3, 832));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a T0 O9 S16 | the operation a needs the attribute N",
        "a T0 O9 Sxx N1 | expected a number after S, but found \"x\"",
        "a T0 O9 S-8 N1 | S is -8",
        "w T0 P1 #0 O99999999999 | O is 99999999999",
        "c T0 C1 O1 | the operation c needs the attribute F",
        "some prose | expected a space, but found \"o\"",
      })
  void aMalformedLineIsNamed(String line, String problem) {
    assertThatThrownBy(() -> Uploads.of(folder, (TRACE + line).getBytes()))
        .isInstanceOf(MalformedInputException.class)
        .hasMessageStartingWith("line 14: " + problem);
  }

  @Test
  void anUnknownOperationIsSkippedWithAWarningAndABadSlotFailsTheRun() throws IOException {
    assertThat(replay(TRACE + "z T0 O1\n").warnings())
        .singleElement()
        .asString()
        .contains("unknown operation", "line 14");
    assertThat(replay(TRACE + "w T0 P1 #1 O0\n").error().message())
        .isEqualTo("line 14: slot #1 is out of range: object 1 has 1 slots");
  }

  @Test
  void emptyTruncatedAndOversizedFilesAreRefused() throws IOException {
    byte[] gzip = Uploads.gzip(TRACE.getBytes());
    assertThatThrownBy(() -> Uploads.of(folder, new byte[0]))
        .isInstanceOf(MalformedInputException.class)
        .hasMessageContaining("it is empty");
    assertThatThrownBy(() -> Uploads.of(folder, Arrays.copyOf(gzip, gzip.length - 20)))
        .isInstanceOf(MalformedInputException.class)
        .hasMessageContaining("cut short after offset");
    Path whole = Uploads.of(folder, gzip).path();
    assertThatThrownBy(() -> InputFormats.describe(whole, TRACE.length() - 1))
        .isInstanceOf(InputTooLargeException.class);
  }

  @Test
  void damagedTracesAreRefusedOrReplayedButNeverCrash() throws IOException {
    Random random = new Random(1);
    int replayed = 0;
    for (int round = 0; round < 800; round++) {
      byte[] content = round % 10 == 0 ? Uploads.gzip(TRACE.getBytes()) : TRACE.getBytes();
      try {
        RunOutcome outcome =
            replay(round % 2 == 0 ? "generational" : "concurrent", Uploads.damage(content, random));
        assertThat(outcome.error() == null ? "" : outcome.error().kind())
            .isIn("", "invalid_input", "out_of_memory");
        replayed++;
      } catch (MalformedInputException e) {
        assertThat(e.getMessage()).containsPattern("(line|offset) \\d+");
      }
    }
    assertThat(replayed).isBetween(30, 750);
  }
}
