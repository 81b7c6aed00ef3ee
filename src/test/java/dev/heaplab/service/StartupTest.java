package dev.heaplab.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.unit.DataSize;

class StartupTest {
  @ParameterizedTest
  @CsvSource({
    "server.address=0.0.0.0, heaplab.api-token",
    "heaplab.role=worker, PostgreSQL",
    "heaplab.workers=0, heaplab.workers",
    "heaplab.memory-budget=lots, 64m"
  })
  void aBadSettingStopsTheServiceBeforeItListens(String setting, String advice) {
    assertThatThrownBy(
            () -> new LocalService(setting, "logging.level.org.springframework=off").close())
        .rootCause()
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @ValueSource(strings = {"536870912", "512m", "512M", "512MB", "512Mi", "512MiB"})
  void sizesMayBeSpelledAsEachToolDoes(String size) {
    assertThat(new Settings.SizeConverter().convert(size)).isEqualTo(DataSize.ofMegabytes(512));
  }
}
