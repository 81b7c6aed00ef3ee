package dev.heaplab.heap.object;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void largeShapesKeepTheirKindSizeAndSlotsHoweverManyThereAre(boolean compact) {
    Shapes shapes = new Shapes(compact);
    long header = compact ? 12 : 16;
    IntStream.concat(
            IntStream.range(300_000, 340_000),
            IntStream.of((1 << 28) - 1, 1 << 28, Integer.MAX_VALUE))
        .forEach(
            length -> {
              assertThat(describe(shapes, shapes.referenceArray(length)))
                  .isEqualTo(
                      List.of(BlockKind.REFERENCE_ARRAY, (header + 4L * length + 7) & -8, length));
              assertThat(describe(shapes, shapes.primitiveArray(1, length)))
                  .isEqualTo(List.of(BlockKind.PRIMITIVE_ARRAY, (header + length + 7) & -8, 0));
              assertThat(describe(shapes, shapes.instanceOfSize(0, 8L * length)))
                  .isEqualTo(List.of(BlockKind.INSTANCE, 8L * length, 0));
            });
  }

  private static List<Object> describe(Shapes shapes, int shape) {
    return List.of(shapes.kind(shape), shapes.sizeBytes(shape), shapes.slotCount(shape));
  }
}
