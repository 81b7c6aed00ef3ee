package dev.heaplab.plan;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.metadata.SideTable;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.plan.scenario.Scenario;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.settings.Named;
import dev.heaplab.settings.Setting;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A kind of collector, described by itself. Validation, the memory budget, metrics, the log, the
 * checker and the web page all ask it. Register it in {@code META-INF/services}.
 */
public interface Plan extends Named {
  /**
   * A heap's size and collector, once its settings are known.
   *
   * @param settings all that the collector is told. Two heaps with equal ones behave alike.
   */
  record Blueprint(
      Extent heap, RegionGrid regions, Record settings, Function<HeapParts, Collector> collector) {
    public Blueprint(Extent heap, Record settings, Function<HeapParts, Collector> collector) {
      this(heap, RegionGrid.UNDIVIDED, settings, collector);
    }
  }

  /** Other names by which a request may ask for it. */
  default List<String> aliases() {
    return List.of();
  }

  /** As a sentence names it: "the Serial collector". */
  String title();

  /** What it is, in a sentence. */
  String summary();

  /** Whether a request that names no collector gets this one. */
  default boolean isDefault() {
    return false;
  }

  /** The switch that selects the JVM collector which this one models, if it models one. */
  default Optional<String> jvmFlag() {
    return Optional.empty();
  }

  /** Its settings, beside those of {@link CommonSettings} that every heap has. */
  List<Setting<?>> settings();

  /** Rounds the sizes, resolves those settings, and refuses values that do not go together. */
  Blueprint configure(Resolver settings, HeapSizes sizes, int cardSize);

  /** The most that HotSpot expects it to round a heap up by. */
  default long alignmentBytes() {
    return 2 << 20;
  }

  /** The first is the default. */
  List<BarrierKind> barriers();

  List<SpaceKind> spaces();

  /** Its tables, beside the card table, the BOT and the mark bits. */
  default List<SideTable> sideTables() {
    return List.of();
  }

  /** Its counters, beside those that every heap has. */
  default List<Counter> counters() {
    return List.of();
  }

  LogFormat log();

  /** How to read the logs of the JVM collector that this one models, if they can be read. */
  default Optional<Dialect> dialect() {
    return jvmFlag().flatMap(_ -> Dialects.reading(log()));
  }

  /** Whether its collectors have a {@link Collector#concurrentMarking}. */
  default boolean marksConcurrently() {
    return false;
  }

  /** How many threads can be busy at once in a pause of such a heap. */
  default int pauseThreads(Blueprint heap) {
    return 1;
  }

  /** The configurable sites that its mutators and markers pass through. */
  List<Site> sites();

  /** The races that the checker stages with its code, simplest first. */
  default List<Scenario> scenarios() {
    return List.of();
  }
}
