package dev.heaplab.workload.dump;

import static dev.heaplab.heap.stats.Counter.ALLOCATED_BYTES;
import static dev.heaplab.heap.stats.Counter.ALLOCATED_OBJECTS;
import static dev.heaplab.runtime.Heaps.MIB;
import static dev.heaplab.workload.dump.HeapDumpTest.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.input.InputDescription;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.Uploads;
import dev.heaplab.input.hprof.HprofFormat;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunOutcome;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dumps of other JVMs than a healthy one with default flags. */
@Tag("slow")
class UnusualDumpsTest {
  private static final int HEADER_BYTES = 31;

  @TempDir Path folder;

  private static HprofFormat.Survey survey(InputFile file) {
    return file.description().contents(HprofFormat.Survey.class);
  }

  private static long find(String pattern, String text) {
    return Long.parseLong(
        Pattern.compile(pattern).matcher(text).results().findFirst().orElseThrow().group(1));
  }

  @ParameterizedTest
  @CsvSource({
    "-XX:-UseCompressedOops, true",
    "-XX:-UseSerialGC -XX:+UseZGC -Xmx64m, true",
    "-XX:ObjectAlignmentInBytes=32, false"
  })
  void wideReferencesAreNoticedAndSized(String flags, boolean wide) throws Exception {
    Path file = folder.resolve("heap.hprof");
    String histogram = DumpedProgram.dump(file, 20_000, flags.split(" "));
    List<String> warnings = survey(Uploads.of(folder, Files.readAllBytes(file))).warnings();
    assertThat(warnings).hasSize(wide ? 1 : 0);
    if (wide) {
      assertThat(find("compressed references.* about (\\d+)", warnings.getFirst()))
          .isCloseTo(find("Total +\\d+ +(\\d+)", histogram), withinPercentage(8));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 8 << 20})
  void aDumpOfAFullHeapLoadsWithItsOwnFlags(int arrayBytes) throws Exception {
    Path file = folder.resolve("heap.hprof");
    String flags = "-Xms16m -Xmx16m -XX:+HeapDumpOnOutOfMemoryError -DarrayBytes=" + arrayBytes;
    String[] all =
        Stream.concat(Stream.of(flags.split(" ")), Stream.of("-XX:HeapDumpPath=" + file))
            .toArray(String[]::new);
    assertThat(DumpedProgram.dump(file, Integer.MAX_VALUE, all)).contains("OutOfMemoryError");
    InputFile input = Uploads.of(folder, Files.readAllBytes(file));
    assertThat(survey(input).objectBytes()).isGreaterThan(14 * MIB);
    try (Simulation heap = new Simulation(Heaps.ofFlags("-XX:+UseSerialGC " + flags))) {
      RunOutcome outcome = load(heap, input, null);
      assertThat(Heaps.succeeded(outcome).count(ALLOCATED_BYTES))
          .isEqualTo(survey(input).objectBytes());
      assertThat(outcome.warnings()).anyMatch(warning -> warning.contains("young"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"card", "cell_state"})
  void churnFollowsHoldersThatStayYoung(String barrier) throws Exception {
    Path file = folder.resolve("heap.hprof");
    DumpedProgram.dump(file, 10_000);
    InputFile input = Uploads.of(folder, Files.readAllBytes(file));
    try (Simulation heap =
        new Simulation(
            Heaps.of(
                Map.of(
                    "size", "16m", "youngSize", "14m", "survivorRatio", 2, "barrier", barrier)))) {
      Heaps.succeeded(load(heap, input, null));
      long loaded = heap.read(HeapReader::stats).reachable().bytes();
      assertThat(loaded).isGreaterThan(2 * MIB);
      RunOutcome outcome = load(heap, input, new HeapDump.Churn(24 * MIB, 2000.0, 0.0));
      Heaps.succeeded(outcome);
      assertThat(outcome.warnings()).anyMatch(warning -> warning.contains("churn are assumed"));
      // Replacing a leaf that two holders share makes two of it.
      assertThat(heap.read(HeapReader::stats).reachable().bytes())
          .isCloseTo(loaded, withinPercentage(3));
    }
  }

  /** The small dump's record with this tag, and an array of its own that has the given id. */
  private static byte[] dumpRecord(int tag, int extraId) {
    byte[] small = HeapDumpTest.smallDump();
    byte[] body = Arrays.copyOfRange(small, HEADER_BYTES + 9, small.length);
    ByteBuffer record = ByteBuffer.allocate(9 + body.length + 14);
    record.put((byte) tag).putInt(0).putInt(body.length + 14).put(body);
    return record.put((byte) 0x23).putInt(extraId).putInt(0).putInt(0).put((byte) 8).array();
  }

  private static byte[] join(byte[]... parts) {
    ByteBuffer all = ByteBuffer.allocate(Stream.of(parts).mapToInt(part -> part.length).sum());
    Stream.of(parts).forEach(all::put);
    return all.array();
  }

  @Test
  void theLastOfSeveralDumpsIsLoaded() throws Exception {
    byte[] small = HeapDumpTest.smallDump();
    byte[] header = Arrays.copyOf(small, HEADER_BYTES);
    byte[] end = {0x2C, 0, 0, 0, 0, 0, 0, 0, 0};
    for (byte[] content :
        List.of(
            join(small, dumpRecord(0x0C, 50)),
            join(header, dumpRecord(0x1C, 60), end, dumpRecord(0x1C, 50), end),
            join(small, header, dumpRecord(0x0C, 50)))) {
      InputFile fresh = Uploads.of(folder, content);
      // As it was described before dumps were counted.
      InputFile stored =
          new InputFile(
              fresh.path(),
              new InputDescription(
                  new HprofFormat(),
                  false,
                  content.length,
                  new HprofFormat.Survey(11, 1, 1, null, List.of())));
      assertThat(survey(fresh).objects()).isEqualTo(6);
      for (InputFile input : List.of(fresh, stored)) {
        try (Simulation heap = new Simulation(Heaps.of(Map.of("size", "2m")))) {
          RunOutcome outcome = load(heap, input, null);
          assertThat(Heaps.succeeded(outcome).count(ALLOCATED_OBJECTS)).isEqualTo(6);
          assertThat(outcome.warnings()).anyMatch(warning -> warning.contains("2 heap dumps"));
        }
      }
    }
  }
}
