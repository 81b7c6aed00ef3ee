package dev.heaplab.recorder.launcher;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The program's process, with the launcher's streams, and the signals that are meant for it. */
final class Child {

  private static final int TERMINATED = 128 + 15;

  /** Ctrl-C reaches both processes, and the program should end of that one. */
  private static final long SIGNAL_GRACE_MILLIS = 300;

  /** Ctrl-C. */
  private static final int INTERRUPTED = 128 + 2;

  private final Process process;
  private final ProcessTree tree;
  private final CompletableFuture<Integer> launcherStatus = new CompletableFuture<>();
  private volatile boolean terminated;
  private volatile long lastAliveNanos = System.nanoTime();

  Child(ProcessBuilder command) throws IOException {
    process = command.inheritIO().start();
    tree = new ProcessTree(process);
    Runtime.getRuntime().addShutdownHook(new Thread(this::holdShutdown));
  }

  /** Returns whether the program has ended. */
  boolean await(long millis) throws InterruptedException {
    boolean ended = process.waitFor(millis, TimeUnit.MILLISECONDS);
    if (!ended) {
      lastAliveNanos = System.nanoTime();
    }
    return ended;
  }

  long millisSinceEnd() {
    return (System.nanoTime() - lastAliveNanos) / 1_000_000;
  }

  int awaitStatus() throws InterruptedException {
    return process.waitFor();
  }

  /** Has signals reach a JVM that a script has left in the background, too. */
  void adopt(ProcessHandle jvm) {
    tree.adopt(jvm);
  }

  /** Whether the program has ended of a fault, and not of itself or because it was told to. */
  boolean hasFailed() {
    return !terminated
        && !process.isAlive()
        && !Set.of(0, INTERRUPTED, TERMINATED).contains(process.exitValue());
  }

  /** Sends SIGTERM, so that the program's shutdown hooks run. */
  void terminate() {
    terminated = true;
    tree.terminate();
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
      } else if (!launcherStatus.isDone()) {
        tree.terminate();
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
