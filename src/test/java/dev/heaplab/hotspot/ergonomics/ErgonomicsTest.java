package dev.heaplab.hotspot.ergonomics;

import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.runtime.Heaps;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What depends on a machine that the tests cannot have, and what is assumed without one. */
class ErgonomicsTest {
  private static final String NO_TLABS = " -XX:-UseTLAB";

  /** As measured on JDK 25.0.3. */
  @ParameterizedTest
  @CsvSource({
    "128, 2, '', generational, 8, 64",
    "256, 2, java -jar app.jar, generational, 8, 126",
    "1024, 2, -Xmx4g, generational, 16, 4096",
    "1024, 2, -XX:MaxRAM=8g, generational, 128, 2048",
    "1791, 2, '', generational, 28, 448",
    "1792, 2, '', g1, 28, 448",
    "2048, 2, -XX:MaxRAMPercentage=75, g1, 32, 1536",
    "4096, 1, '', generational, 64, 1024",
    "8192, 2, -XX:MaxRAM=512m, g1, 8, 128",
    "262144, 2, '', g1, 2048, 30688",
    "262144, 1, '', generational, 2048, 30718"
  })
  void theMachineDecidesTheCollectorAndTheSizes(
      long memory, int processors, String flags, String collector, long initial, long size) {
    assertThat(
            HeapSpec.ofFlags(flags).on(new Machine(memory * MIB, processors), 25).resolve().echo())
        .containsEntry("collector", collector)
        .containsEntry("initialSize", initial * MIB)
        .containsEntry("size", size * MIB);
  }

  /** As measured on 21.0.10, where 25 keeps the young generation that is asked for. */
  @ParameterizedTest
  @CsvSource({"21, 1572864", "25, 2097152"})
  void anOlderJdkMakesRoomForOld(int jdk, long youngBytes) {
    HeapSpec spec = HeapSpec.ofFlags("-XX:+UseParallelGC -Xms6m -Xmx6m -Xmn2m").with("jdk", jdk);
    assertThat(spec.resolve().spec().resolve().echo()).containsEntry("youngSize", youngBytes);
  }

  @Test
  void aShareThatTurnsCompressedReferencesOffIsRefused() {
    HeapSpec spec = HeapSpec.ofFlags("-XX:MaxRAMPercentage=75").on(new Machine(64L << 30, 8), 25);
    assertThatThrownBy(spec::resolve).hasMessageContaining("8-byte references");
  }

  @Test
  void saysOnceWhatItAssumed() {
    HeapConfig heap = Heaps.ofFlags("-Xmx256m" + NO_TLABS);
    assertThat(heap.echo()).containsEntry("collector", "g1").containsEntry("jdk", 25L);
    assertThat(heap.machine()).isEqualTo(new Machine(1024 * MIB, 2));
    assertThat(heap.warnings())
        .filteredOn(warning -> warning.contains("machine"))
        .singleElement()
        .asString()
        .contains("JDK 25, 2 processors, 1g of memory (but 2g for the choice of collector)");
  }

  @Test
  void whatWasObservedIsNotAssumedAndGivesWayToFields() {
    ObservedJvm seen = new ObservedJvm(new Machine(512 * MIB, 4), 21, null, null);
    HeapSpec spec = HeapSpec.ofFlags("-XX:MaxRAMPercentage=75" + NO_TLABS).observing(seen);
    assertThat(spec.resolve().echo())
        .containsEntry("collector", "generational")
        .containsEntry("size", 384 * MIB)
        .containsEntry("jdk", 21L);
    assertThat(spec.resolve().warnings()).isEmpty();
    assertThat(spec.with("machine.memory", "4g").resolve().machine())
        .isEqualTo(new Machine(4096 * MIB, 4));
    assertThat(spec.observing(new ObservedJvm(seen.machine(), 11, null, null)).resolve().warnings())
        .singleElement()
        .asString()
        .contains("JDK 17 (the nearest modelled to 11)");
  }

  @Test
  void sizeAloneIsAFixedHeapWhateverTheFlagsSay() {
    Map<String, Object> fields = Map.of("size", "64m", "jvmFlags", "-Xms8m -Xmx1g");
    assertThat(Heaps.of(fields).blueprint().heap()).isEqualTo(Extent.fixed(64 * MIB));
    assertThat(HeapSpec.read(fields).with("initialSize", "16m").resolve().blueprint().heap())
        .isEqualTo(new Extent(16 * MIB, 16 * MIB, 64 * MIB));
    assertThatThrownBy(() -> Heaps.of(Map.of("size", "64m", "initialSize", "65m")))
        .hasMessageStartingWith("initialSize is");
  }

  @Test
  void serialIsAnotherNameForGenerational() {
    assertThat(Heaps.of(Map.of("collector", "Serial")).plan().name()).isEqualTo("generational");
  }
}
