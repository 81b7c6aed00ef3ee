package dev.heaplab.heap.object;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RootsTest {
  /** An announcement is shown as negative. */
  @ParameterizedTest
  @CsvSource({
    "STATICS, 1, -2 1 -3 2 -4 3 4",
    "STACK, 1, -3 4 -2 3 -1 2 1",
    "STATICS, 2, -2 1 2 -4 3 4",
    "STATICS, 64, 1 2 3 4"
  })
  void eachRootIsUpdatedOnceAndAnnouncedAVisitEarlier(Roots.Kind kind, int slices, String order) {
    Roots roots = new Roots(kind);
    IntStream.of(0, 1, 0, 2, 3, 0, 4, 0).forEach(roots::add);
    List<String> seen = new ArrayList<>();

    for (int slice = 0; slice < slices; slice++) {
      roots.update(
          slice,
          slices,
          ref -> seen.add("-" + ref),
          ref -> {
            seen.add(Integer.toString(ref));
            return ref * 10;
          });
    }

    assertThat(String.join(" ", seen)).isEqualTo(order);
    assertThat(IntStream.range(0, 8).map(roots::get)).containsExactly(0, 10, 0, 20, 30, 0, 40, 0);
  }
}
