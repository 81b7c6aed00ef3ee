package dev.heaplab.hotspot.ergonomics;

import static dev.heaplab.hotspot.ergonomics.StartedJvm.JDK;
import static dev.heaplab.hotspot.ergonomics.StartedJvm.MACHINE;
import static dev.heaplab.hotspot.ergonomics.StartedJvm.ROUNDS;
import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.plan.HotSpotSettings;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.Plans;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The flags that a heap gives back start the JVM that it simulates, or it says why none do. */
class FlagsGivenBackTest {
  private final Random random = new Random(Long.getLong("flagSeed", 22));

  @Test
  void aJvmStartsWithThoseOfRandomHeaps() throws Exception {
    int started = 0;
    for (int round = 0; round < ROUNDS; round++) {
      HeapConfig heap = randomHeap();
      assertThat(heap.spec().resolve().blueprint().settings())
          .isEqualTo(heap.blueprint().settings());
      List<String> flags = heap.jvmFlags().orElse(null);
      assertThat(heap.whyNoJvmFlags().isPresent()).isEqualTo(flags == null);
      if (flags != null) {
        StartedJvm jvm = StartedJvm.with(flags, Map.of());
        assertThat(jvm.started()).as("%s: %.300s", flags, jvm.printed()).isTrue();
        HeapConfig pasted = HeapSpec.ofFlags(String.join(" ", flags)).on(MACHINE, JDK).resolve();
        jvm.requireLike(pasted, flags.toString());
        assertThat(pasted.blueprint().heap()).isEqualTo(heap.blueprint().heap());
        started++;
      }
    }
    assertThat(started).isGreaterThan(ROUNDS / 2);
  }

  private HeapConfig randomHeap() {
    List<Plan> plans = Plans.all().stream().filter(plan -> plan.jvmFlag().isPresent()).toList();
    while (true) {
      Plan plan = plans.get(random.nextInt(plans.size()));
      long size = random.nextLong(MIB, random.nextBoolean() ? 16 * MIB : 512 * MIB);
      HeapSpec spec =
          HeapSpec.DEFAULTS
              .on(MACHINE, JDK)
              .with(plan)
              .with("size", size)
              .with("initialSize", random.nextBoolean() ? size : random.nextLong(size))
              .with("cardSize", random.nextInt(3) > 0 ? 512 : 64 << random.nextInt(5))
              .with("compactHeaders", random.nextInt(4) == 0);
      for (Setting<?> setting : plan.settings()) {
        int odds = setting.name().equals(HotSpotSettings.YOUNG_SIZE.name()) ? 2 : 8;
        if (!setting.isAssumption() && random.nextInt(odds) == 0) {
          spec = spec.with(setting.name(), randomValue(setting, size));
        }
      }
      try {
        return spec.resolve();
      } catch (InvalidSettingException refusal) {
        assertThat(refusal.field()).isIn(HeapSpec.fieldNames());
      }
    }
  }

  private Object randomValue(Setting<?> setting, long heapBytes) {
    if (setting.type().equals(ValueType.SWITCH)) {
      return random.nextBoolean();
    }
    long least = Math.max(0, setting.min());
    return setting.type().equals(ValueType.SIZE)
        ? random.nextLong(heapBytes >> random.nextInt(4))
        : random.nextLong(least, Math.min(setting.max(), least + 60) + 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-XX:+UseSerialGC -Xms96m -Xmx96m | -XX:+UseSerialGC -Xms96m -Xmx96m -Xmn32m",
        "-XX:+UseSerialGC -Xmx1g | -XX:+UseSerialGC -Xms64m -Xmx1g",
        "-Xmx1g | -XX:+UseG1GC -XX:MinHeapSize=8m -XX:InitialHeapSize=64m -Xmx1g",
        "-Xms1g -Xmx1g -XX:G1HeapRegionSize=1m -XX:ParallelGCThreads=7 -XX:+DisableExplicitGC"
            + " | -XX:+UseG1GC -Xms1g -Xmx1g -XX:+DisableExplicitGC -XX:ParallelGCThreads=7"
      })
  void areNoMoreThanItTakes(String pasted, String given) {
    assertThat(Heaps.ofFlags(pasted).jvmFlags()).contains(List.of(given.split(" ")));
  }

  static Stream<Arguments> heapsOfNoJvm() {
    return Stream.of(
        Arguments.of(Map.of("cardSize", 64), "GCCardSizeInBytes=64, with which a JVM would not"),
        Arguments.of(Map.of("barrier", "cell_state"), "No JVM has the cell_state barrier"),
        Arguments.of(Map.of("collector", "concurrent"), "No JVM has the concurrent collector"),
        Arguments.of(Map.of("orderings", Map.of("cardStore", "release")), "orderings"),
        Arguments.of(Map.of("jdk", 21, "compactHeaders", true), "JDK 21 has no such flag"),
        Arguments.of(Map.of("size", "512k", "cardSize", 128), "at least 2m"));
  }

  @ParameterizedTest
  @MethodSource("heapsOfNoJvm")
  void areWithheldWithAReason(Map<String, Object> fields, String reason) {
    assertThat(Heaps.of(fields).jvmFlags()).isEmpty();
    assertThat(Heaps.of(fields).whyNoJvmFlags().orElseThrow()).contains(reason);
  }
}
