package dev.heaplab.recorder.launcher;

import dev.heaplab.recorder.journal.Journal;
import dev.heaplab.recorder.journal.Status;
import dev.heaplab.recorder.journal.Status.Phase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The JVMs that the command has started so far, each with a journal of its own. */
final class Jvms {
  /** One of them, as of the last {@link #refresh}. */
  record Jvm(Journal journal, Optional<ProcessHandle> process, Status status) {
    boolean isRunning() {
      return status.phase() != Phase.EXITED && process.filter(ProcessHandle::isAlive).isPresent();
    }

    boolean isRecording() {
      return isRunning() && (status.isActive() || status.phase() == Phase.NOT_STARTED);
    }
  }

  private final Path folder;
  private final Child child;
  private final Map<Journal, Jvm> known = new LinkedHashMap<>();

  Jvms(Path folder, Child child) {
    this.folder = folder;
    this.child = child;
  }

  void refresh() throws IOException {
    for (Journal journal : Journal.allIn(folder)) {
      Jvm before = known.get(journal);
      if (before == null) {
        Optional<ProcessHandle> process = ProcessHandle.of(journal.pid());
        process.ifPresent(child::adopt);
        known.put(journal, new Jvm(journal, process, journal.status()));
      } else if (before.status().phase() != Phase.EXITED) {
        known.put(journal, new Jvm(journal, before.process(), journal.status()));
      }
    }
  }

  /** The one that has allocated most comes first. */
  List<Jvm> all() {
    return known.values().stream()
        .sorted(
            Comparator.comparingLong((Jvm jvm) -> jvm.status().recordedBytes())
                .thenComparingLong(jvm -> jvm.status().clock())
                .reversed())
        .toList();
  }

  /** Whether some {@code java} process that has no journal is at most so old. */
  boolean mayBeStarting(Duration age) {
    Instant since = Instant.now().minus(age);
    return ProcessHandle.allProcesses()
        .filter(process -> !process.equals(ProcessHandle.current()))
        .filter(process -> !any(jvm -> jvm.journal().pid() == process.pid()))
        .map(ProcessHandle::info)
        .anyMatch(
            info ->
                info.command().filter(JavaCommand::isJava).isPresent()
                    && info.startInstant().filter(since::isBefore).isPresent());
  }

  boolean any(Predicate<Jvm> test) {
    return known.values().stream().anyMatch(test);
  }

  boolean anyIs(Phase phase) {
    return any(jvm -> jvm.status().phase() == phase);
  }
}
