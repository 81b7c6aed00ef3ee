package dev.heaplab.heap.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class SpareBlocksTest {
  private static final int MIB = 1 << 20;

  private final SpareBlocks spares = new SpareBlocks(4 * MIB, 64);

  private MemorySegment useAndFree(long bytes) {
    try (Arena arena = Arena.ofShared()) {
      return spares.allocate(arena, bytes).fill((byte) 7);
    }
  }

  @Test
  void aFreedBlockComesBackZeroedAndToOneUserOnly() {
    MemorySegment former = useAndFree(MIB - 100);
    try (Arena arena = Arena.ofShared()) {
      MemorySegment again = spares.allocate(arena, MIB - 8);

      assertThat(again.address()).isEqualTo(former.address());
      assertThat(again.mismatch(MemorySegment.ofArray(new byte[MIB - 8]))).isEqualTo(-1);
      assertThat(spares.spareBytes()).isZero();
      assertThat(spares.allocate(arena, MIB - 8).asOverlappingSlice(again)).isEmpty();
      assertThatIllegalStateException().isThrownBy(() -> former.get(JAVA_BYTE, 0));
    }
  }

  @Test
  void theOldestGoOnceTheLimitIsReached() {
    useAndFree(2 * MIB);
    useAndFree(MIB);
    assertThat(spares.spareBytes()).isEqualTo(3 * MIB);

    useAndFree(MIB + MIB / 2);
    assertThat(spares.spareBytes()).isEqualTo(2 * MIB + MIB / 2);

    useAndFree(3 * MIB);
    assertThat(spares.spareBytes()).as("too large to keep").isEqualTo(2 * MIB + MIB / 2);
  }
}
