package dev.heaplab.recorder.launcher;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The program's process, with the launcher's streams, and the signals that are meant for it. */
final class Child {
  static final int KILLED = 128 + 9;

  private static final int TERMINATED = 128 + 15;

  /** Ctrl-C reaches both processes, and the program should end of that one. */
  private static final long SIGNAL_GRACE_MILLIS = 300;

  private final Process process;
  private final CompletableFuture<Integer> launcherStatus = new CompletableFuture<>();
  private volatile boolean terminated;

  Child(List<String> command) throws IOException {
    process = new ProcessBuilder(command).inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::holdShutdown));
  }

  /** Returns whether the program has ended. */
  boolean await(long millis) throws InterruptedException {
    return process.waitFor(millis, TimeUnit.MILLISECONDS);
  }

  int awaitStatus() throws InterruptedException {
    return process.waitFor();
  }

  /** Sends SIGTERM, so that the program's shutdown hooks run. */
  void terminate() {
    terminated = true;
    process.destroy();
  }

  /** Whether the program ended of {@link #terminate}, with no status of its own choosing. */
  boolean wasTerminated() {
    return terminated && !process.isAlive() && process.exitValue() == TERMINATED;
  }

  /** The launcher has done its work, and may end with this status. */
  void release(int status) {
    launcherStatus.complete(status);
  }

  /** After a signal, keeps the launcher up until the program has ended and the file is whole. */
  private void holdShutdown() {
    try {
      if (!await(SIGNAL_GRACE_MILLIS)) {
        terminate();
      }
    } catch (InterruptedException e) {
      terminate();
    }
    int status = launcherStatus.join();
    // Otherwise the status of the launcher's own signal is what the program's would have been.
    if (!wasTerminated()) {
      Runtime.getRuntime().halt(status);
    }
  }
}
