package dev.heaplab.recorder.launcher;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A process with all that it has started. A script does not pass signals on to its JVM. */
public final class ProcessTree {
  private final Set<ProcessHandle> known = ConcurrentHashMap.newKeySet();

  public ProcessTree(Process root) {
    known.add(root.toHandle());
  }

  /** Adds one whose parent may end before it. */
  public void adopt(ProcessHandle process) {
    known.add(process);
  }

  /** Windows has no SIGTERM, and would kill a process without running its shutdown hooks. */
  public static boolean canTerminate() {
    return ProcessHandle.current().supportsNormalTermination();
  }

  /** Sends each SIGTERM, so that shutdown hooks run. Without that signal, it does nothing. */
  public void terminate() {
    members().stream()
        .filter(ProcessHandle::supportsNormalTermination)
        .forEach(ProcessHandle::destroy);
  }

  /** Those that are alive. They are remembered, since a child is lost once its parent has ended. */
  public List<ProcessHandle> members() {
    known.removeIf(process -> !process.isAlive());
    known.addAll(known.stream().flatMap(ProcessHandle::descendants).toList());
    return List.copyOf(known);
  }
}
