package dev.heaplab.runtime.inspect;

import static dev.heaplab.heap.stats.Counter.BOT_LOOKUPS;
import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.workload.programs.Cache;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HeapReaderTest {
  @ParameterizedTest
  @MethodSource("dev.heaplab.runtime.Heaps#cardCollectors")
  void pagesAndMapsAgreeWithTheCensus(String collector) {
    try (Simulation heap =
        new Simulation(Heaps.config(collector, BarrierKind.CARD, 8 * MIB, MIB, 256))) {
      Heaps.run(heap, new Cache(8000, 60_000L, 40, 2), RunConfig.DEFAULTS);
      HeapReader.Stats stats = heap.read(HeapReader::stats);

      List<HeapReader.Cell> cells = new ArrayList<>();
      for (var page = heap.read(reader -> reader.objects(0, 5000)); !page.isEmpty(); ) {
        cells.addAll(page);
        page = heap.read(reader -> reader.objects(cells.getLast().offset() + 1, 5000));
      }
      assertThat(cells).hasSize((int) stats.objects().count());
      List<HeapReader.Card> cards = heap.read(reader -> reader.cards(0, Integer.MAX_VALUE));
      assertThat(cards)
          .filteredOn(HeapReader.Card::dirty)
          .hasSize((int) stats.cards().dirty())
          .isNotEmpty();
      assertThat(mappedBytes(heap, 4096)).isEqualTo(stats.objects().bytes());
      assertThat(mappedBytes(heap, 256)).isCloseTo(stats.objects().bytes(), withinPercentage(5));
    }
  }

  private static long mappedBytes(Simulation heap, int bins) {
    return heap.read(reader -> reader.map(0, Long.MAX_VALUE, bins)).bins().stream()
        .flatMap(bin -> bin.bytes().values().stream())
        .mapToLong(bytes -> bytes)
        .sum();
  }

  @Test
  void aLookupShowsEachBackSkip() {
    try (Simulation heap =
        new Simulation(Heaps.config("generational", BarrierKind.CARD, 8 * MIB, MIB, 512))) {
      Heaps.run(
          heap,
          mutator -> {
            mutator.controls().allocateTenured(mutator.shapes().instanceOfSize(0, 24));
            mutator.controls().allocateTenured(mutator.shapes().instanceOfSize(0, MIB));
          },
          RunConfig.DEFAULTS);

      HeapReader.BotLookup lookup = heap.read(reader -> reader.botLookup(275 * 512));
      assertThat(lookup.hops()).map(HeapReader.Hop::toCard).containsExactly(19L, 3L, 2L, 1L);
      assertThat(List.of(lookup.start(), lookup.bytes(), (long) lookup.entry()))
          .containsExactly(24L, MIB, 61L);
      assertThat(heap.metrics().totals().get(BOT_LOOKUPS)).isZero();
      assertThatThrownBy(() -> heap.read(reader -> reader.botLookup(MIB + 24)))
          .hasMessageContaining("offset is 1048600");
    }
  }
}
