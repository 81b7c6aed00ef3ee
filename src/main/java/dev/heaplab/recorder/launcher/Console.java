package dev.heaplab.recorder.launcher;

import dev.heaplab.recorder.journal.Status;
import java.nio.file.Path;
import java.util.Locale;

/** What the recorder says. It shares standard error with the program, so it prints whole lines. */
final class Console {
  private static final long FIRST_PROGRESS_SECONDS = 2;
  private static final long MOST_SECONDS_BETWEEN_PROGRESS = 30;

  private final boolean quiet;
  private final long startNanos = System.nanoTime();
  private long nextProgressSeconds = FIRST_PROGRESS_SECONDS;

  Console(boolean quiet) {
    this.quiet = quiet;
  }

  static void say(String message) {
    System.err.println("heaplab-recorder: " + message);
  }

  /** Often at first, and then seldom. */
  void progress(Status status) {
    long seconds = seconds();
    if (quiet || seconds < nextProgressSeconds) {
      return;
    }
    nextProgressSeconds = seconds + Math.min(seconds, MOST_SECONDS_BETWEEN_PROGRESS);
    String allocated =
        status.start() == Status.NO_START
            ? "warming up, " + size(status.clock()) + " skipped"
            : size(status.clock() - status.start()) + " recorded";
    say(seconds + " s: " + allocated + ", " + size(status.liveBytes()) + " live");
  }

  void summary(Status status, long mostLiveBytes, Path file, long fileBytes) {
    if (quiet) {
      return;
    }
    say(
        "wrote %s (%s) after %d s: %s allocated%s, at most %s seen live"
            .formatted(
                file,
                size(fileBytes),
                seconds(),
                size(status.clock() - status.start()),
                status.start() == 0 ? "" : " after a warm-up of " + size(status.start()),
                size(mostLiveBytes)));
    String name = inputName(file);
    say(
        """
        upload it to HeapLab, and replay it under the flags that you want to try:
          curl -T %s http://localhost:8080/v1/inputs/%s
          curl 'http://localhost:8080/v1/runs?wait=60' -H 'Content-Type: application/json' \
        -d '{"heap": {"jvmFlags": "-XX:+UseSerialGC -Xmx%dm"}, \
        "workload": {"type": "recording", "input": "%s"}}'\
        """
            .formatted(shellWord(file.toString()), name, roomyHeapMiB(mostLiveBytes), name));
  }

  private static long roomyHeapMiB(long liveBytes) {
    long roomy = Math.max(512, Long.highestOneBit(liveBytes >> 20) * 4);
    return Math.min(TargetJvm.MAX_HEAP_BYTES >> 20, roomy);
  }

  private static String inputName(Path file) {
    return file.getFileName()
        .toString()
        .replaceAll("[^A-Za-z0-9._-]", "-")
        .replaceAll("^[._-]", "r");
  }

  private static String shellWord(String word) {
    return word.matches("[\\w./:\\\\-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private long seconds() {
    return (System.nanoTime() - startNanos) / 1_000_000_000;
  }

  private static String size(long bytes) {
    int power = Math.max(1, Math.min(4, (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10));
    double amount = (double) bytes / (1L << (10 * power));
    return String.format(Locale.ROOT, "%.1f %ciB", amount, "KMGT".charAt(power - 1));
  }
}
