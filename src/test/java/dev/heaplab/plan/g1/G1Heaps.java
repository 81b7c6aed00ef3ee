package dev.heaplab.plan.g1;

import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import java.util.HashMap;
import java.util.Map;

/** G1 heaps with regions far below HotSpot's least, so that little allocation makes many pauses. */
public final class G1Heaps {
  private static final long REGION_BYTES = 32 << 10;

  private G1Heaps() {}

  /** A heap like one with these fields. Other collectors' heaps are left as they are. */
  public static HeapConfig withSmallRegions(Map<String, Object> fields) {
    HeapConfig usual = HeapSpec.read(fields).resolve();
    if (!(usual.plan() instanceof G1Plan)) {
      return usual;
    }
    Map<String, Object> eager =
        new HashMap<>(
            Map.of(
                "initiatingHeapOccupancyPercent",
                3,
                "maxTenuringThreshold",
                2,
                "heapWastePercent",
                0,
                "useAdaptiveIHOP",
                false));
    eager.putAll(fields);
    G1Settings settings =
        G1Flags.resolve(
            new Resolver(
                HeapSpec.read(eager).settings(),
                new JvmFlags(null, usual.jdk()),
                usual.machine(),
                usual.jdk()),
            usual.blueprint().heap(),
            REGION_BYTES);
    return new HeapConfig(
        usual.plan(),
        usual.barrier(),
        usual.layout(),
        usual.orderings(),
        settings.blueprint(),
        usual.settings(),
        usual.pasted(),
        usual.warnings());
  }
}
