package dev.heaplab.object;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapesTest {
  @ParameterizedTest
  @CsvSource({"false, 16, 32, 24, 24, 24, 24", "true, 8, 24, 24, 16, 16, 24"})
  void sizesAreHotSpots(
      boolean compact,
      long empty,
      long node,
      long entry,
      long link,
      long fourBytes,
      long oneDouble) {
    Shapes shapes = new Shapes(compact);
    assertThat(
            IntStream.of(
                    shapes.instance(0, 0),
                    shapes.instance(2, 8),
                    shapes.instance(1, 8),
                    shapes.instance(2, 0),
                    shapes.primitiveArray(1, 4),
                    shapes.primitiveArray(8, 1))
                .mapToLong(shapes::sizeBytes))
        .containsExactly(empty, node, entry, link, fourBytes, oneDouble);
  }

  @Test
  void shapesKeepTheirMeaningAcrossTheLimitOfTheSmallForm() {
    Shapes shapes = new Shapes(false);
    for (int slots : new int[] {16_382, 16_383, 16_384, Integer.MAX_VALUE}) {
      int array = shapes.referenceArray(slots);
      assertThat(shapes.slotCount(array)).isEqualTo(slots);
      assertThat(shapes.kind(array)).isEqualTo(BlockKind.REFERENCE_ARRAY);
      assertThat(shapes.referenceArray(slots)).isEqualTo(array);
    }
    for (long sizeBytes : new long[] {262_136, 262_144, 1L << 34}) {
      assertThat(shapes.sizeBytes(shapes.instanceOfSize(1, sizeBytes))).isEqualTo(sizeBytes);
    }
    assertThat(shapes.sizeBytes(Shapes.free(Shapes.MAX_FREE_BYTES)))
        .isEqualTo(Shapes.MAX_FREE_BYTES);
  }
}
