package dev.heaplab.hotspot.flags;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Heaps;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Random flags, in random places, mean what {@code -XX:+PrintFlagsFinal} says that they do. */
class LikeTheLauncherTest {
  private static final int ROUNDS = Integer.getInteger("flagRounds", 40);
  private static final Pattern ROW = Pattern.compile("(?m)^ *\\w+ (\\w+) +:?= (\\S+)");
  private static final List<String> VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private final Random random = new Random(16);

  @Test
  void randomFlagsGiveTheJvmsHeap() throws Exception {
    int compared = 0;
    for (int round = 0; round < ROUNDS; round++) {
      ProcessBuilder jvm = new ProcessBuilder().redirectErrorStream(true);
      jvm.environment().keySet().removeAll(VARIABLES);
      List<String> options = new ArrayList<>(List.of("-XX:+UseSerialGC"));
      List<String> assignments = new ArrayList<>();
      for (String flag : flags()) {
        if (random.nextInt(3) > 0) {
          options.add(flag);
        } else {
          jvm.environment().merge(pick(VARIABLES), flag, (old, more) -> old + " " + more);
        }
      }
      VARIABLES.stream()
          .filter(jvm.environment()::containsKey)
          .forEach(name -> assignments.add(name + "='" + jvm.environment().get(name) + "' "));
      Collections.shuffle(assignments, random);
      String pasted = String.join("", assignments) + "java " + String.join(" ", options);
      options.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      options.addAll(List.of("-Xint", "-XX:+PrintFlagsFinal", "--version"));
      String printed =
          new String(
              jvm.command(options).start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      Map<String, String> real = new HashMap<>();
      ROW.matcher(printed).results().forEach(row -> real.put(row.group(1), row.group(2)));
      if (real.containsKey("MaxHeapSize")) {
        compare(pasted, real);
        compare(printed.replaceAll("(?m)^(NOTE: )?Picked up.*", ""), real);
        compared++;
      }
    }
    assertThat(compared).as("flags that the JVM accepts").isGreaterThan(ROUNDS * 2 / 3);
  }

  private static void compare(String pasted, Map<String, String> real) {
    HeapConfig heap = Heaps.ofFlags(pasted);
    Map<String, Object> simulated = new HashMap<>();
    simulated.put("MaxHeapSize", heap.layout().heapBytes());
    simulated.put("MaxNewSize", Math.max(192 << 10, heap.youngSpaceBytes() & -(64 << 10)));
    simulated.put("SurvivorRatio", heap.values().get("survivorRatio"));
    simulated.put("MaxTenuringThreshold", heap.values().get("maxTenuringThreshold"));
    simulated.put("GCCardSizeInBytes", heap.values().get("cardSize"));
    simulated.put("UseCompactObjectHeaders", heap.values().get("compactHeaders"));
    simulated.forEach(
        (flag, value) ->
            assertThat(value).as("%s of %s", flag, pasted).hasToString(real.get(flag)));
  }

  /** With MaxRAM, nothing depends on the machine. */
  private List<String> flags() {
    String heap = size(64, 200);
    List<Supplier<String>> kinds =
        List.of(
            () -> "-Xmx" + size(64, 200),
            () -> "-XX:MaxHeapSize=" + size(64, 200),
            () -> "-Xms" + size(8, 64),
            () -> "-XX:InitialHeapSize=" + size(8, 64),
            () -> "-Xmn" + size(1, 100),
            () -> "-Xmn" + heap,
            () -> "-XX:NewSize=" + size(1, 100),
            () -> "-XX:MaxNewSize=" + size(1, 100),
            () -> "-XX:NewRatio=" + pick(List.of(1, 3, 7, 200)),
            () -> "-XX:MaxRAMPercentage=" + random.nextInt(50, 900) / 10.0,
            () -> "-XX:MinRAMPercentage=" + random.nextInt(10, 90),
            () -> "-XX:InitialRAMPercentage=" + random.nextInt(1, 100),
            () -> "-XX:SurvivorRatio=" + random.nextInt(1, 12),
            () -> "-XX:MaxTenuringThreshold=" + random.nextInt(16),
            () -> pick(List.of("-XX:+AlwaysTenure", "-XX:+NeverTenure")),
            () -> "-XX:GCCardSizeInBytes=" + (128 << random.nextInt(4)),
            () -> "-XX:" + pick(List.of("+", "-")) + "UseCompactObjectHeaders");
    List<String> flags = new ArrayList<>(List.of("-XX:MaxRAM=" + size(100, 1000)));
    if (random.nextBoolean()) {
      flags.addAll(List.of("-Xms" + heap, "-Xmx" + heap));
    }
    random.ints(random.nextInt(1, 7), 0, kinds.size()).forEach(i -> flags.add(kinds.get(i).get()));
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
            Integer.toString(kib << 10),
            "0x" + Integer.toHexString(kib) + "K"));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
