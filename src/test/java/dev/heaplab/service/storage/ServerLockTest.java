package dev.heaplab.service.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.Postgres;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ServerLockTest {
  @Test
  void aSecondServerLeavesTheFirstOnesRunsAlone() throws Exception {
    try (Postgres database = Postgres.start();
        LocalService first = new LocalService(database.settings().toArray(String[]::new))) {
      Api api = first.api();
      String run = api.submit(api.heap("{'size': '8m'}") + "/runs", Api.ENDLESS);
      api.awaitStatus(run, "running");

      String[] second =
          Stream.concat(
                  database.settings().stream(),
                  Stream.of("heaplab.server-lock-wait=0s", "logging.level.org.springframework=off"))
              .toArray(String[]::new);
      assertThatThrownBy(() -> new LocalService(second).close())
          .rootCause()
          .hasMessageContaining("another HeapLab server");
      assertThat(api.status(run)).isEqualTo("running");
    }
  }
}
