package dev.heaplab.service;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** A request that declares a body, sends the start of it, and then nothing. */
final class StalledUpload implements AutoCloseable {
  private final Socket socket;

  StalledUpload(Api api, String methodAndPath, long declaredBytes) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(api.url()).getPort());
    socket.setSoTimeout(90_000);
    String head =
        "%s HTTP/1.1\r\n"
            + "Host: localhost\r\n"
            + "Content-Type: application/json\r\n"
            + "Content-Length: %d\r\n\r\n"
            + "{";
    socket
        .getOutputStream()
        .write(head.formatted(methodAndPath, declaredBytes).getBytes(StandardCharsets.US_ASCII));
  }

  /** Waits for the service to give up. */
  String answer() throws IOException {
    return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
