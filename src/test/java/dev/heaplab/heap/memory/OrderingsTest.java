package dev.heaplab.heap.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.settings.InvalidSettingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderingsTest {
  private final List<String> warnings = new ArrayList<>();

  private Orderings parse(Map<String, Object> given) {
    return Orderings.parse(given, warnings::add);
  }

  @ParameterizedTest
  @CsvSource({
    "0, ''",
    "1, unordered",
    "2, monotonic",
    "3, acquire",
    "4, release",
    "5, acq_rel",
    "6, seq_cst",
    "7, seq_cst",
    "-1, seq_cst"
  })
  void decodesAsLlvmDoes(int code, String spelling) {
    assertThat(Ordering.decode(code).irSpelling()).isEqualTo(spelling);
  }

  @ParameterizedTest
  @CsvSource({
    "monotonic, MONOTONIC",
    "release, MONOTONIC",
    "acquire, ACQUIRE",
    "ACQ-REL, ACQUIRE",
    "seq_cst, SEQ_CST"
  })
  void anAbsentOrUnknownFailureOrderingIsTheStrongestAllowed(String success, Ordering failure) {
    assertThat(parse(Map.of("markCas", success)).of(Site.MARK_CAS_FAILURE)).isEqualTo(failure);
    assertThat(warnings).isEmpty();
    assertThat(
            parse(Map.of("markCas", success, "markCasFailure", 1L << 32)).of(Site.MARK_CAS_FAILURE))
        .isEqualTo(failure);
    assertThat(warnings).singleElement().asString().contains("markCasFailure", "4294967296");
  }

  @ParameterizedTest
  @CsvSource({
    "referenceLoad, release",
    "cardStore, acquire",
    "stateStore, acq_rel",
    "markerFence, monotonic",
    "markCas, unordered",
    "markCasFailure, release",
    "botLoad, none",
    "shapeLoad, acquire"
  })
  void refusesWhatLlvmForbids(String site, String ordering) {
    assertThatThrownBy(() -> parse(Map.of(site, ordering)))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageStartingWith("orderings." + site);
  }

  @Test
  void namesReadBackAsTheSameOrderings() {
    Orderings weak =
        parse(Map.of("barrierFence", 0, "referenceStore", "seq_cst", "markCas", "release"));
    assertThat(weak.toNames()).containsEntry("barrierFence", "none");
    assertThat(parse(Map.copyOf(weak.toNames()))).isEqualTo(weak);
    assertThat(weak.weakened())
        .containsExactly(Site.BARRIER_FENCE, Site.MARK_CAS, Site.MARK_CAS_FAILURE);
  }

  @ParameterizedTest
  @CsvSource({
    "NOT_ATOMIC, PLAIN",
    "UNORDERED, PLAIN",
    "MONOTONIC, OPAQUE",
    "ACQUIRE, ONE_WAY",
    "RELEASE, ONE_WAY",
    "SEQ_CST, VOLATILE"
  })
  void loadsAndStoresHaveTheirVarHandleModes(Ordering ordering, AccessMode mode) {
    assertThat(AccessMode.of(ordering)).isEqualTo(mode);
  }

  @ParameterizedTest
  @CsvSource({
    "MONOTONIC, MONOTONIC, ACQUIRE",
    "ACQUIRE, ACQUIRE, ACQUIRE",
    "RELEASE, MONOTONIC, RELEASE",
    "RELEASE, ACQUIRE, VOLATILE",
    "ACQ_REL, MONOTONIC, VOLATILE",
    "MONOTONIC, SEQ_CST, VOLATILE"
  })
  void anExchangeRoundsUpToCoverBothOrderings(
      Ordering success, Ordering failure, ExchangeMode mode) {
    assertThat(ExchangeMode.covering(success, failure)).isEqualTo(mode);
  }
}
