package dev.heaplab.plan.parallel.copying;

import dev.heaplab.heap.metadata.WorkQueue;
import dev.heaplab.plan.Safepoints;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * How workers share what is left once the roots are done. Each keeps its oldest tasks in its
 * mailbox, where any worker that runs dry takes them, itself included.
 */
final class WorkStealing {
  private static final int TASKS_PER_TURN = 256;
  private static final int TASKS_PER_PACKET = 127;

  private final List<ScavengeWorker> workers;
  private final Safepoints safepoints;

  /** Those that have tasks, in their stacks or their mailboxes, or that are taking some. */
  private final AtomicInteger busy;

  private volatile boolean failed;

  WorkStealing(List<ScavengeWorker> workers, Safepoints safepoints) {
    this.safepoints = safepoints;
    this.workers = workers;
    busy = new AtomicInteger(workers.size());
  }

  /** On one thread, which gives each worker a turn until none has a task. */
  void takeTurns() {
    boolean worked = true;
    while (worked) {
      worked = false;
      for (int index = 0; index < workers.size(); index++) {
        worked |= turn(index);
      }
    }
  }

  /** On a worker's own thread: its roots, and then turns until every worker has run dry. */
  void work(int index, Runnable roots) {
    boolean ended = false;
    try {
      roots.run();
      while (!failed && !ended) {
        ended = !turn(index) && !awaitPacket();
      }
    } finally {
      // The others would wait for ever for a worker that has thrown.
      if (!ended) {
        failed = true;
      }
    }
  }

  private boolean turn(int index) {
    ScavengeWorker worker = workers.get(index);
    if (worker.tasks.size() == 0 && !worker.tasks.hasOverflow() && !steal(index)) {
      return false;
    }
    WorkQueue mailbox = worker.self.grey();
    if (mailbox.isVacant(worker.self.memory())) {
      worker.tasks.giveOldest(TASKS_PER_PACKET, mailbox.stack());
      mailbox.share(worker.self.memory(), mailbox.stack().size());
    }
    worker.drain(0, TASKS_PER_TURN);
    return true;
  }

  private boolean steal(int index) {
    ScavengeWorker thief = workers.get(index);
    for (int i = 0; i < workers.size(); i++) {
      WorkQueue victim = workers.get((index + i) % workers.size()).self.grey();
      if (victim.takePacket(thief.self.memory(), thief.self.grey())) {
        thief.tasks.takeAll(thief.self.grey().stack());
        return true;
      }
    }
    return false;
  }

  /** Returns false once no worker is busy, since only a busy one can offer more. */
  private boolean awaitPacket() {
    busy.decrementAndGet();
    for (int attempt = 0; busy.get() > 0 && !failed; attempt++) {
      if (workers.stream().anyMatch(each -> each.self.grey().hasPacket(each.self.memory()))) {
        busy.incrementAndGet();
        return true;
      }
      safepoints.backOff(attempt);
    }
    return false;
  }
}
