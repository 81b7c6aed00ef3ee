package dev.heaplab.recorder.launcher;

import dev.heaplab.recorder.format.LiveSize;
import dev.heaplab.recorder.format.RecordingReader;
import dev.heaplab.recorder.journal.Status;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** What the recorder says. It shares standard error with the program, so it prints whole lines. */
final class Console {
  private static final long FIRST_PROGRESS_SECONDS = 2;
  private static final long MOST_SECONDS_BETWEEN_PROGRESS = 30;

  private static final int MOST_JVMS_NAMED = 8;

  private final boolean quiet;
  private final long startNanos = System.nanoTime();
  private long nextProgressSeconds = FIRST_PROGRESS_SECONDS;

  private boolean saidWaiting;
  private boolean saidUnreadable;

  Console(boolean quiet) {
    this.quiet = quiet;
  }

  static void say(String message) {
    System.err.println("heaplab-recorder: " + message);
  }

  /** Often at first, and then seldom. */
  void progress(Status status) {
    long seconds = seconds();
    if (quiet || !status.isActive() || seconds < nextProgressSeconds) {
      return;
    }
    nextProgressSeconds = seconds + Math.min(seconds, MOST_SECONDS_BETWEEN_PROGRESS);
    String allocated =
        status.start() == Status.NO_START
            ? "warming up, " + size(status.clock()) + " skipped"
            : size(status.recordedBytes()) + " recorded";
    say(seconds + " s: " + allocated + ", " + size(status.liveBytes()) + " live");
  }

  void waitingFor(long pid) {
    if (!saidWaiting) {
      saidWaiting = true;
      say(
          "the command has ended, but its JVM "
              + pid
              + " runs on and is waited for; Ctrl-C ends it");
    }
  }

  void unreadable(IOException cause) {
    if (!saidUnreadable) {
      saidUnreadable = true;
      say("cannot read the journal (" + cause + ")");
    }
  }

  /** Names the JVM that was recorded, which is the first, and the others. */
  void choice(List<Jvms.Jvm> jvms) throws IOException {
    List<String> names = new ArrayList<>();
    for (Jvms.Jvm jvm : jvms.subList(0, Math.min(jvms.size(), MOST_JVMS_NAMED))) {
      boolean started = jvm.status().phase() != Status.Phase.NOT_STARTED;
      names.add(
          "%s (process %d, %s)"
              .formatted(
                  started ? jvm.journal().notes().identity.program() : "a JVM",
                  jvm.journal().pid(),
                  size(jvm.status().recordedBytes())));
    }
    if (jvms.size() > names.size()) {
      names.add((jvms.size() - names.size()) + " more");
    }
    say(
        "%d JVMs started. Recorded is %s, which allocated most, and not %s"
            .formatted(
                jvms.size(), names.get(0), String.join(", ", names.subList(1, names.size()))));
  }

  /** Reads the file back, so that its figures are those that an upload gives. */
  void summary(Path file) throws IOException {
    if (quiet) {
      return;
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      RecordingReader in = new RecordingReader(bytes);
      LiveSize live = new LiveSize(in.header());
      for (var event = in.next(); event != RecordingReader.Event.END; event = in.next()) {
        if (event == RecordingReader.Event.SAMPLE) {
          live.add(in);
        }
      }
      long skipped = in.header().skippedBytes();
      say(
          "wrote %s (%s) after %d s: %s allocated%s, at most %s live"
              .formatted(
                  file,
                  size(Files.size(file)),
                  seconds(),
                  size(in.clock()),
                  skipped == 0 ? "" : " after a warm-up of " + size(skipped),
                  size(Collections.max(live.upTo(in.clock()).values()))));
    }
    String name = inputName(file);
    say(
        """
        upload it to HeapLab, and replay it as it ran; then add the flags that you want to try:
          curl -T %s http://localhost:8080/v1/inputs/%s
          curl 'http://localhost:8080/v1/runs?wait=60' -H 'Content-Type: application/json' \
        -d '{"workload": {"type": "recording", "input": "%s"}}'\
        """
            .formatted(shellWord(file.toString()), name, name));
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
