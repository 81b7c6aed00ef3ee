package dev.heaplab.heap.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderingNamesTest {
  @ParameterizedTest
  @CsvSource({
    "relaxed, MONOTONIC",
    "memory_order_relaxed, MONOTONIC",
    "std::memory_order::acq_rel, ACQ_REL",
    "std::memory_order_consume, ACQUIRE",
    "__ATOMIC_RELEASE, RELEASE",
    "SeqCst, SEQ_CST",
    "Ordering::AcqRel, ACQ_REL",
    "core::sync::atomic::Ordering::Acquire, ACQUIRE"
  })
  void otherLanguagesNamesAreRead(String name, Ordering ordering) {
    assertThat(Access.CAS.parse("markCas", name)).isEqualTo(ordering);
  }

  @Test
  void anotherNameDoesNotMakeAnOrderingLegal() {
    assertThatThrownBy(() -> Access.LOAD.parse("cardLoad", "Ordering::Release"))
        .hasMessageStartingWith("cardLoad is \"Ordering::Release\", but a load must be");
    assertThatThrownBy(() -> Access.FENCE.parse("markerFence", "relaxed"))
        .hasMessageContaining("none");
  }
}
