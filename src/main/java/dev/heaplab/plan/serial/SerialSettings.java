package dev.heaplab.plan.serial;

import static dev.heaplab.plan.HotSpotSettings.DEAD_RATIO;
import static dev.heaplab.plan.HotSpotSettings.MAX_TENURING_THRESHOLD;
import static dev.heaplab.plan.HotSpotSettings.SURVIVOR_RATIO;
import static dev.heaplab.plan.HotSpotSettings.TARGET_SURVIVOR_RATIO;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.plan.Baseline;
import dev.heaplab.plan.Division;
import dev.heaplab.plan.ExplicitGc;
import dev.heaplab.plan.HotSpotSettings;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.plan.shared.Resizing;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the Serial collector is told, by its flags or by HotSpot's ergonomics. Neither generation
 * ever shrinks below its initial size, so that is its minimum.
 *
 * @param minHeapDeltaBytes the least step by which old is resized
 */
record SerialSettings(
    Extent young,
    Extent old,
    int newRatio,
    int survivorRatio,
    int maxTenuringThreshold,
    int targetSurvivorRatio,
    int deadRatio,
    Resizing resizing,
    long minHeapDeltaBytes,
    boolean shrinkHeapInSteps,
    int jdk,
    ExplicitGc explicitGc,
    @Nullable Baseline baseline) {

  /** Generations and their spaces are multiples of this. */
  static final long GRAIN = 64 << 10;

  private static final Setting<Long> MIN_DELTA =
      Setting.of("minHeapDeltaBytes", ValueType.SIZE, 3 * GRAIN, "The least step of old's size")
          .flag("MinHeapDeltaBytes")
          .range(0, 1L << 40);
  private static final Setting<Boolean> SHRINK_IN_STEPS =
      Setting.of("shrinkHeapInSteps", ValueType.SWITCH, true, "Over several full collections")
          .flag("ShrinkHeapInSteps");

  static final List<Setting<?>> DECLARED =
      List.of(
          HotSpotSettings.YOUNG_SIZE,
          HotSpotSettings.INITIAL_YOUNG_SIZE,
          HotSpotSettings.NEW_RATIO,
          SURVIVOR_RATIO,
          MAX_TENURING_THRESHOLD,
          TARGET_SURVIVOR_RATIO,
          DEAD_RATIO,
          HotSpotSettings.MIN_FREE_RATIO,
          HotSpotSettings.MAX_FREE_RATIO,
          MIN_DELTA,
          SHRINK_IN_STEPS,
          HotSpotSettings.DISABLE_EXPLICIT_GC,
          HotSpotSettings.BASELINE_OLD_BYTES,
          HotSpotSettings.BASELINE_PROMOTED_BYTES);

  private static final List<String> UNMODELLED =
      List.of(
          "AdaptiveSizePolicyWeight",
          "MarkSweepAlwaysCompactCount",
          "NewSizeThreadIncrease",
          "OldSize",
          "PretenureSizeThreshold",
          "PromotedPadding");

  static SerialSettings resolve(Resolver settings, HeapSizes sizes, int cardSize) {
    settings.flags().refuseUnmodelled(UNMODELLED);
    Division heap = Division.resolve(settings, sizes, cardSize, GRAIN);
    long minDelta = Refs.alignUp(settings.get(MIN_DELTA), GRAIN);
    settings.echo(MIN_DELTA, minDelta);
    return new SerialSettings(
        fromInitial(heap.young()),
        fromInitial(heap.old()),
        heap.newRatio(),
        settings.getInt(SURVIVOR_RATIO),
        settings.getInt(MAX_TENURING_THRESHOLD),
        settings.getInt(TARGET_SURVIVOR_RATIO),
        settings.getInt(DEAD_RATIO),
        HotSpotSettings.resizing(settings),
        minDelta,
        settings.get(SHRINK_IN_STEPS),
        settings.jdk(),
        HotSpotSettings.explicitGc(settings),
        HotSpotSettings.baseline(settings, heap.old().initialBytes()));
  }

  private static Extent fromInitial(Extent generation) {
    return new Extent(generation.initialBytes(), generation.initialBytes(), generation.maxBytes());
  }

  Extent heap() {
    long initialBytes = young.initialBytes() + old.initialBytes();
    return new Extent(initialBytes, initialBytes, young.maxBytes() + old.maxBytes());
  }
}
