package dev.heaplab.tuning.search;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.Plans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way from flags to the JVM that they start. */
public final class Jvms {
  private Jvms() {}

  public static HeapConfig heap(String flags, @Nullable Machine machine, @Nullable Integer jdk) {
    return HeapSpec.ofFlags(flags).observing(new ObservedJvm(machine, jdk, null, null)).resolve();
  }

  /** Those of the pasted flags that shape the heap. */
  public static List<String> shapingFlags(HeapConfig heap) {
    return heap.pasted() == null ? List.of() : heap.pasted().used();
  }

  /** The plans that model a JVM's collector. */
  static List<Plan> plans() {
    return Plans.all().stream().filter(plan -> plan.dialect().isPresent()).toList();
  }

  static Dialect dialect(HeapConfig heap) {
    return heap.plan().dialect().orElseThrow();
  }

  static boolean takes(Plan plan, String flag) {
    return plan.settings().stream().anyMatch(setting -> flag.equals(setting.jvmFlag()));
  }

  /** The heap's fields by name, with switches as 0 and 1. */
  static Map<String, Long> numbers(HeapConfig heap) {
    Map<String, Long> numbers = new HashMap<>();
    heap.fields()
        .forEach(
            (name, value) -> {
              if (value instanceof Boolean on) {
                numbers.put(name, on ? 1L : 0L);
              } else if (value instanceof Number number) {
                numbers.put(name, number.longValue());
              }
            });
    return numbers;
  }

  /**
   * Whether the collector or the maximum heap differs between a small container and a large one.
   */
  public static boolean dependOnMemory(String flags, @Nullable Integer jdk) {
    HeapConfig small = heap(flags, new Machine(1L << 30, 2), jdk);
    HeapConfig large = heap(flags, new Machine(8L << 30, 2), jdk);
    return !small.plan().equals(large.plan())
        || small.layout().heapBytes() != large.layout().heapBytes();
  }
}
