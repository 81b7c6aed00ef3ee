package dev.heaplab.simulation;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.collector.generational.Baseline;
import dev.heaplab.collector.generational.GenerationalSettings;
import dev.heaplab.memory.Orderings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A heap as it was asked for. Whatever is null comes from {@code jvmFlags}, or is the default. */
public record HeapSpec(
    @ByteSize @Nullable Long size,
    @ByteSize @Nullable Integer cardSize,
    @Nullable CollectorKind collector,
    @Nullable BarrierKind barrier,
    @Nullable Boolean compactHeaders,
    @ByteSize @Nullable Long youngSize,
    @Nullable Integer survivorRatio,
    @Nullable Integer maxTenuringThreshold,
    @Nullable Integer targetSurvivorRatio,
    @Nullable Integer deadRatio,
    @Nullable BaselineSpec baseline,
    @Nullable Map<String, @Nullable Object> orderings,
    @Nullable String jvmFlags) {

  private static final long DEFAULT_SIZE = 96L << 20;

  /** See {@link Baseline}. Either part defaults to 0. */
  public record BaselineSpec(
      @ByteSize @Nullable Long oldBytes, @ByteSize @Nullable Long promotedBytes) {}

  /** Fills in every value, and refuses one that is not allowed. */
  public HeapConfig resolve() {
    List<String> warnings = new ArrayList<>();
    JvmHeapFlags flags = JvmHeapFlags.of(jvmFlags, size, warnings::add);
    CollectorKind collectorKind = requireNonNullElse(collector, CollectorKind.GENERATIONAL);
    int cardBytes = requireNonNullElse(cardSize, flags.cardSize());
    long sizeBytes = requireNonNullElse(size, flags.maxHeapBytes().orElse(DEFAULT_SIZE));
    long heapBytes = HeapConfig.heapBytes(sizeBytes, cardBytes, collectorKind);
    Stream<@Nullable Object> generationalOnly =
        Stream.of(survivorRatio, maxTenuringThreshold, targetSurvivorRatio, deadRatio, baseline);
    if (collectorKind == CollectorKind.CONCURRENT
        && generationalOnly.anyMatch(value -> value != null)) {
      warnings.add(
          "survivorRatio, maxTenuringThreshold, targetSurvivorRatio, deadRatio and baseline"
              + " have no effect on the concurrent collector");
    }
    long youngBytes = youngSize != null ? youngSize : flags.youngBytes(heapBytes);
    if (collectorKind == CollectorKind.GENERATIONAL
        && youngBytes < GenerationalSettings.alignYoung(youngBytes)) {
      warnings.add(
          "youngSize is "
              + youngBytes
              + "; simulated 192k, the least that holds eden and two survivors");
    }
    return new HeapConfig(
        sizeBytes,
        cardBytes,
        collectorKind,
        requireNonNullElse(barrier, flags.barrier().orElse(collectorKind.defaultBarrier())),
        requireNonNullElse(compactHeaders, flags.compactHeaders()),
        youngBytes,
        requireNonNullElse(survivorRatio, flags.survivorRatio()),
        requireNonNullElse(maxTenuringThreshold, flags.maxTenuringThreshold()),
        requireNonNullElse(targetSurvivorRatio, flags.targetSurvivorRatio()),
        requireNonNullElse(deadRatio, flags.deadRatio()),
        baseline == null
            ? null
            : new Baseline(
                requireNonNullElse(baseline.oldBytes, 0L),
                requireNonNullElse(baseline.promotedBytes, 0L)),
        Orderings.parse(requireNonNullElse(orderings, Map.of()), warnings::add),
        List.copyOf(warnings));
  }
}
