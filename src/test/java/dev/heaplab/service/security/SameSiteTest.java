package dev.heaplab.service.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SameSiteTest {
  private final Api api = LocalService.shared().api();

  @Test
  void onlyTheServicesOwnPageMayCallIt() {
    api.with("Origin", api.url()).get("/v1/heaps").expect(200);

    for (String origin : List.of("https://elsewhere.example", "http://127.0.0.1:1", "null")) {
      assertThat(api.with("Origin", origin).post("/v1/heaps", "{}").problem(403)).contains(origin);
    }
    api.with("Sec-Fetch-Site", "cross-site").get("/v1/heaps").problem(403);
  }

  @ParameterizedTest
  @CsvSource({
    "/v1/heaps, localhost:8080, 200",
    "/v1/heaps, [::1]:8080, 200",
    "/v1/heaps, rebound.example, 403",
    "/%761/heaps, rebound.example, 403",
    "/v1/heaps, 127.0.0.1.rebound.example, 403",
    "/actuator/prometheus, heaplab:8080, 200"
  })
  void aNameThatCouldBeReboundIsRefused(String path, String host, int status) throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), LocalService.shared().port())) {
      socket
          .getOutputStream()
          .write(
              ("GET " + path + " HTTP/1.0\r\nHost: " + host + "\r\n\r\n")
                  .getBytes(StandardCharsets.US_ASCII));

      assertThat(socket.getInputStream())
          .asString(StandardCharsets.UTF_8)
          .startsWith("HTTP/1.1 " + status);
    }
  }

  @Test
  void pagesComeWithAStrictPolicy() {
    assertThat(api.get("/api").header("Content-Security-Policy"))
        .contains("default-src 'none'", "script-src 'self'")
        .doesNotContain("unsafe");
  }
}
