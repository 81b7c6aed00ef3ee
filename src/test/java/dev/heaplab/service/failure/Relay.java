package dev.heaplab.service.failure;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** Passes connections on to a port on loopback, until it is cut. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new ArrayList<>();
  private final int target;
  private boolean cut;

  Relay(int target) throws IOException {
    this.target = target;
    Thread.ofPlatform().daemon().start(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        connect(listener.accept());
      } catch (IOException _) {
        // The client finds its connection closed.
      }
    }
  }

  private synchronized void connect(Socket client) throws IOException {
    try {
      if (cut) {
        throw new IOException("cut");
      }
      Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
      sockets.addAll(List.of(client, server));
      Thread.ofPlatform().daemon().start(() -> copy(client, server));
      Thread.ofPlatform().daemon().start(() -> copy(server, client));
    } catch (IOException failure) {
      client.close();
      throw failure;
    }
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException _) {
      // Either end has gone, and now both have.
    }
  }

  /** Breaks the open connections, wherever they are in an exchange, and refuses new ones. */
  synchronized void cut() throws IOException {
    cut = true;
    for (Socket socket : sockets) {
      socket.close();
    }
    sockets.clear();
  }

  synchronized void mend() {
    cut = false;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }
}
