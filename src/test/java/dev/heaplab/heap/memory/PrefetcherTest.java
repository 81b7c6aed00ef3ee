package dev.heaplab.heap.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class PrefetcherTest {
  @Test
  void anyRangeIsHarmlessAlsoAfterClosing() {
    long[] bounds = {-4096, -1, 0, 1, 63, 64, 9_999, 10_000, 10_001, 1L << 35};
    NativeMemory memory = new NativeMemory(10_000);
    Prefetcher prefetcher = new Prefetcher(memory);
    Runnable all =
        () -> {
          for (long from : bounds) {
            for (long to : bounds) {
              prefetcher.range(from, to);
            }
          }
        };
    memory.fill(0, 10_000, (byte) 0xFF);

    all.run();

    assertThat(memory.skipOnes(Site.CARD_LOAD, 0, 10_000)).isEqualTo(10_000);
    memory.close();
    assertThatCode(all::run).doesNotThrowAnyException();
  }

  /** A load from the page at 0 would crash the JVM. */
  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void theStubIsThereAndDoesNotFault() {
    assertThat(PrefetchStub.prefetch(0, 4096)).isTrue();
  }
}
