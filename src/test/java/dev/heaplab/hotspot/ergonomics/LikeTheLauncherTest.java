package dev.heaplab.hotspot.ergonomics;

import static dev.heaplab.hotspot.ergonomics.StartedJvm.JDK;
import static dev.heaplab.hotspot.ergonomics.StartedJvm.MACHINE;
import static dev.heaplab.hotspot.ergonomics.StartedJvm.ROUNDS;
import static dev.heaplab.hotspot.ergonomics.StartedJvm.VARIABLES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.plan.Plans;
import dev.heaplab.settings.InvalidSettingException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Random flags, in random places, start the JVM that HeapLab simulates, or both refuse them. */
class LikeTheLauncherTest {
  private final Random random = new Random(Long.getLong("flagSeed", 16));

  @Test
  void randomFlagsGiveTheJvmsHeap() throws Exception {
    int compared = 0;
    for (int round = 0; round < ROUNDS; round++) {
      List<String> options = new ArrayList<>();
      Map<String, String> variables = new HashMap<>();
      for (String flag : flags()) {
        if (random.nextInt(4) > 0) {
          options.add(flag);
        } else {
          variables.merge(pick(VARIABLES), flag, (old, more) -> old + " " + more);
        }
      }
      List<String> assignments = new ArrayList<>();
      variables.forEach((name, value) -> assignments.add(name + "='" + value + "' "));
      Collections.shuffle(assignments, random);
      String pasted = String.join("", assignments) + "java " + String.join(" ", options);
      StartedJvm jvm = StartedJvm.with(options, variables);
      if (jvm.started()) {
        compare(pasted, jvm);
        compared++;
      } else {
        assertThatThrownBy(() -> resolve(pasted), "%s: %.300s", pasted, jvm.printed())
            .isInstanceOf(InvalidSettingException.class);
      }
    }
    assertThat(compared).as("flags that the JVM accepts").isGreaterThan(ROUNDS / 2);
  }

  private static void compare(String pasted, StartedJvm jvm) throws Exception {
    HeapConfig heap = resolve(pasted);
    jvm.requireLike(heap, pasted);
    String listing = jvm.printed().replaceAll("(?m)^((NOTE: )?Picked up|\\[|OpenJDK).*", "");
    jvm.requireLike(resolve(listing), "the listing of " + pasted);
    Record simulated = heap.blueprint().settings();
    assertThat(heap.spec().resolve().blueprint().settings()).as(pasted).isEqualTo(simulated);
    assertThat(HeapSpec.read(heap.echo()).resolve().blueprint().settings()).isEqualTo(simulated);
  }

  private static HeapConfig resolve(String pasted) {
    try {
      return HeapSpec.ofFlags(pasted).on(MACHINE, JDK).resolve();
    } catch (InvalidSettingException refusal) {
      refusal.addSuppressed(new AssertionError(pasted.lines().findFirst().orElse("")));
      throw refusal;
    }
  }

  private List<String> flags() {
    String heap = size(64, 200);
    List<Supplier<String>> kinds =
        List.of(
            () -> "-Xmx" + size(64, 200),
            () -> "-Xmx" + size(200, 9000),
            () -> "-XX:MaxHeapSize=" + size(64, 200),
            () -> "-Xms" + size(8, 80),
            () -> "-XX:InitialHeapSize=" + size(8, 80),
            () -> "-XX:MinHeapSize=" + size(4, 20),
            () -> "-Xmn" + size(1, 100),
            () -> "-Xmn" + heap,
            () -> "-XX:NewSize=" + size(1, 100),
            () -> "-XX:MaxNewSize=" + size(1, 100),
            () -> "-XX:NewRatio=" + pick(List.of(0, 1, 3, 7, 200)),
            () -> "-XX:MaxRAM=" + size(100, 4000),
            () -> "-XX:MaxRAMPercentage=" + random.nextInt(20, 120) / 10.0,
            () -> "-XX:MinRAMPercentage=" + random.nextInt(10, 110),
            () -> "-XX:InitialRAMPercentage=" + random.nextInt(1, 20),
            () -> "-XX:ActiveProcessorCount=" + pick(List.of(1, 2, 8, 9, 16, 64)),
            () -> "-XX:ParallelGCThreads=" + random.nextInt(1, 20),
            () -> "-XX:+" + pick(List.of("Always", "Never")) + "ActAsServerClassMachine",
            () -> "-XX:SurvivorRatio=" + pick(List.of(1, 3, 11, 130)),
            () ->
                "-XX:" + pick(List.of("Min", "Initial")) + "SurvivorRatio=" + random.nextInt(2, 12),
            () -> "-XX:MaxTenuringThreshold=" + random.nextInt(18),
            () -> "-XX:InitialTenuringThreshold=" + random.nextInt(9),
            () -> "-XX:+AlwaysTenure",
            () -> "-XX:" + pick(List.of("Min", "Max")) + "HeapFreeRatio=" + random.nextInt(99),
            () -> "-XX:G1HeapRegionSize=" + random.nextInt(1, 9) + "m",
            () -> "-XX:G1NewSizePercent=20",
            () -> "-XX:GCCardSizeInBytes=" + (64 << random.nextInt(5)),
            () -> "-XX:" + pick(List.of("+", "-")) + "UseCompactObjectHeaders");
    List<String> flags = new ArrayList<>();
    List<String> collectors =
        Plans.all().stream().flatMap(plan -> plan.jvmFlag().stream()).toList();
    if (random.nextInt(5) > 0) {
      flags.add("-XX:+" + pick(collectors));
    }
    if (random.nextInt(3) == 0) {
      flags.addAll(List.of("-Xms" + heap, "-Xmx" + heap));
    } else if (MACHINE.memoryBytes() > 64L << 30 || random.nextBoolean()) {
      flags.add("-XX:MaxRAM=" + size(100, 2000));
    }
    random.ints(random.nextInt(6), 0, kinds.size()).forEach(i -> flags.add(kinds.get(i).get()));
    Collections.shuffle(flags, random);
    return flags;
  }

  private String size(int leastMib, int mostMib) {
    int kib = random.nextInt(leastMib << 10, mostMib << 10);
    return pick(
        List.of(
            (kib >> 10) + "m",
            (kib >> 10) + "M",
            kib + "k",
            Long.toString((long) kib << 10),
            "0x" + Integer.toHexString(kib) + "K"));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
