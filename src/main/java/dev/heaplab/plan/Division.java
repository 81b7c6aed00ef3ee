package dev.heaplab.plan;

import static dev.heaplab.plan.HotSpotSettings.INITIAL_YOUNG_SIZE;
import static dev.heaplab.plan.HotSpotSettings.NEW_RATIO;
import static dev.heaplab.plan.HotSpotSettings.YOUNG_SIZE;

import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.ergonomics.YoungSizes;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.settings.Sizes;
import java.util.Optional;

/** A heap divided into a young and an old generation, as Serial and Parallel divide theirs. */
public record Division(Extent heap, Extent young, int newRatio) {
  /** In multiples of {@code grain}. */
  public static Division resolve(Resolver settings, HeapSizes sizes, int cardSize, long grain) {
    long leastYoung = YoungSizes.LEAST_GRAINS * grain;
    HeapSizes heap = sizes.atLeast(leastYoung + grain).rounded(cardSize, grain);
    boolean grows = heap.initialBytes() < heap.maxBytes();
    Optional<Long> asked = settings.field(YOUNG_SIZE.range(1, heap.maxBytes() - 1));
    if (asked.isPresent() && asked.get() < leastYoung) {
      settings.warn(
          "youngSize is %d; simulated %s, the least that holds eden and two survivors"
              .formatted(asked.get(), Sizes.spell(leastYoung)));
    }
    settings
        .field(INITIAL_YOUNG_SIZE.range(1, heap.maxBytes() - 1))
        .filter(_ -> grows)
        .map(bytes -> Math.min(bytes, asked.orElse(bytes)))
        .ifPresent(bytes -> settings.flags().override(bytes, "NewSize"));
    int newRatio = settings.getInt(NEW_RATIO);
    YoungSizes young = YoungSizes.of(settings.flags(), heap, newRatio, grain, settings.jdk());
    settings.echo(YOUNG_SIZE, asked.orElse(young.maxBytes()));
    settings.echo(INITIAL_YOUNG_SIZE, grows ? young.initialBytes() : null);
    HotSpotSettings.checkSurvivorRatio(settings, heap.maxBytes(), grain);
    return new Division(
        Extent.of(heap),
        new Extent(young.minBytes(), young.initialBytes(), young.maxBytes()),
        newRatio);
  }

  /** Old has the rest. */
  public Extent old() {
    long initial = heap.initialBytes() - young.initialBytes();
    return new Extent(
        Math.min(initial, heap.minBytes() - young.minBytes()),
        initial,
        heap.maxBytes() - young.maxBytes());
  }
}
