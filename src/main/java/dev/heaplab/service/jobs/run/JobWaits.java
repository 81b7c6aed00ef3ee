package dev.heaplab.service.jobs.run;

import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.storage.Outages;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Futures for {@code ?wait=}. A waiting request holds no thread and no connection. */
@Component
public final class JobWaits {
  private final JobStore store;
  private final Set<Wait> waits = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  private record Wait(String jobId, CompletableFuture<Boolean> over) {}

  JobWaits(JobStore store) {
    this.store = store;
  }

  /** Completes when the job ends or the time is up. */
  public CompletableFuture<Boolean> untilEnded(String jobId, Duration limit) {
    Wait wait = new Wait(jobId, new CompletableFuture<>());
    waits.add(wait);
    CompletableFuture<Boolean> over =
        wait.over()
            .completeOnTimeout(false, closed ? 0 : limit.toMillis(), TimeUnit.MILLISECONDS)
            .whenComplete((_, _) -> waits.remove(wait));
    // Only now, or an end between the caller's look and the registration would be missed.
    recheck(jobId);
    return over;
  }

  /** Answers those waiting for a job that this instance may just have ended. */
  void recheck(String jobId) {
    releaseEnded(waits.stream().filter(wait -> wait.jobId().equals(jobId)).toList());
  }

  /** Notices what other instances have ended, with one query for all waits. */
  @Scheduled(fixedDelay = 100)
  void recheckAll() {
    releaseEnded(List.copyOf(waits));
  }

  private void releaseEnded(List<Wait> candidates) {
    if (candidates.isEmpty()) {
      return;
    }
    Outages.skipDuring(
        () -> {
          Set<String> unfinished =
              store.unfinishedAmong(
                  candidates.stream().map(Wait::jobId).collect(Collectors.toSet()));
          candidates.stream()
              .filter(wait -> !unfinished.contains(wait.jobId()))
              .forEach(wait -> wait.over().complete(true));
        });
  }

  /** Otherwise the web server's graceful shutdown would sit out every wait. */
  @EventListener(ContextClosedEvent.class)
  void releaseAll() {
    closed = true;
    waits.forEach(wait -> wait.over().complete(false));
  }
}
