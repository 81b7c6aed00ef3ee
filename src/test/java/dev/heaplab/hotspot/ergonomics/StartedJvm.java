package dev.heaplab.hotspot.ergonomics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.OperatingSystemMXBean;
import dev.heaplab.hotspot.Machine;
import dev.heaplab.plan.CommonSettings;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HotSpotSettings;
import dev.heaplab.settings.Setting;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What {@code -XX:+PrintFlagsFinal} says of a real JVM on this machine. {@code -DflagJdk=21
 * -DflagJavaHome=DIR} compares with another JDK than the tests' own.
 */
record StartedJvm(boolean started, String printed, Map<String, String> flags) {
  static final int JDK = Integer.getInteger("flagJdk", 25);
  static final int ROUNDS = Integer.getInteger("flagRounds", 45);
  static final Machine MACHINE =
      new Machine(
          ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize(),
          Runtime.getRuntime().availableProcessors());
  static final List<String> VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private static final Pattern ROW = Pattern.compile("(?m)^ *\\w+ (\\w+) +:?= (\\S+)");

  /** The JVM does not write what it makes of these back into their flags. */
  private static final Set<String> NOT_PRINTED =
      Set.of("TargetSurvivorRatio", "UseDynamicNumberOfGCThreads");

  static StartedJvm with(List<String> options, Map<String, String> variables) throws IOException {
    String home = System.getProperty("flagJavaHome", System.getProperty("java.home"));
    List<String> command = new ArrayList<>(List.of(Path.of(home, "bin", "java").toString()));
    command.addAll(options);
    command.addAll(List.of("-Xint", "-XX:+PrintFlagsFinal", "-XX:-CreateCoredumpOnCrash"));
    command.addAll(List.of("-XX:+SuppressFatalErrorMessage", "--version"));
    ProcessBuilder jvm = new ProcessBuilder(command).redirectErrorStream(true);
    jvm.environment().keySet().removeAll(VARIABLES);
    jvm.environment().putAll(variables);
    Process process = jvm.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    Map<String, String> flags = new HashMap<>();
    ROW.matcher(printed).results().forEach(row -> flags.put(row.group(1), row.group(2)));
    return new StartedJvm(process.onExit().join().exitValue() == 0, printed, flags);
  }

  /** Compares every setting that has a flag. */
  void requireLike(HeapConfig heap, String label) {
    Map<String, Object> simulated = new HashMap<>();
    for (Setting<?> setting : heap.plan().settings()) {
      if (setting.jvmFlag() != null && !NOT_PRINTED.contains(setting.jvmFlag())) {
        heap.settings().get(setting).ifPresent(value -> simulated.put(setting.jvmFlag(), value));
      }
    }
    boolean hasGenerations = heap.plan().settings().contains(HotSpotSettings.INITIAL_YOUNG_SIZE);
    if (hasGenerations) {
      simulated.putIfAbsent("NewSize", simulated.get("MaxNewSize"));
    } else {
      simulated.keySet().removeAll(Set.of("NewSize", "MaxNewSize"));
    }
    if (heap.plan().settings().contains(HotSpotSettings.MIN_SIZE)) {
      simulated.put("MinHeapSize", heap.blueprint().heap().minBytes());
    }
    simulated.put(heap.plan().jvmFlag().orElseThrow(), true);
    simulated.put("MaxHeapSize", heap.blueprint().heap().maxBytes());
    simulated.put("InitialHeapSize", heap.blueprint().heap().initialBytes());
    for (Setting<?> setting : List.of(CommonSettings.CARD_SIZE, CommonSettings.COMPACT_HEADERS)) {
      simulated.put(setting.jvmFlag(), heap.settings().get(setting).orElseThrow());
    }
    simulated.forEach(
        (flag, value) -> {
          if (flags.containsKey(flag)) {
            assertThat(value).as("%s of %s", flag, label).hasToString(flags.get(flag));
          }
        });
  }
}
