package dev.heaplab.service.jobs.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.heap.memory.Workspace;
import dev.heaplab.heap.memory.WorkspaceSpentException;
import dev.heaplab.service.Api;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class WorkerPoolTest {
  private final WorkerPool pool = new WorkerPool(2, 100);
  private final List<String> admitted = Collections.synchronizedList(new ArrayList<>());

  private WorkerPool.Lease take(int workers, long bytes) throws InterruptedException {
    return pool.admit(new Demand(workers, bytes), false, () -> false).orElseThrow();
  }

  private Thread queue(String name, Demand demand, boolean background) {
    int waiting = pool.waiting();
    Thread job =
        Thread.ofPlatform()
            .start(
                () -> {
                  try (WorkerPool.Lease _ =
                      pool.admit(demand, background, () -> false).orElseThrow()) {
                    admitted.add(name);
                  } catch (InterruptedException failure) {
                    throw new IllegalStateException(failure);
                  }
                });
    Api.eventually(() -> pool.waiting() > waiting);
    return job;
  }

  @Test
  void interactiveJobsGoBeforeASweeps() throws InterruptedException {
    WorkerPool.Lease all = take(Demand.ALL_WORKERS, 0);
    List<Thread> jobs =
        List.of(queue("trial", new Demand(2, 0), true), queue("run", new Demand(2, 0), false));

    all.close();
    for (Thread job : jobs) {
      job.join();
    }

    assertThat(admitted).containsExactly("run", "trial");
    assertThat(pool.busyWorkers()).isZero();
  }

  @Test
  void aSmallJobDoesNotOvertakeALargeOne() throws InterruptedException {
    WorkerPool.Lease half = take(1, 50);
    List<Thread> jobs =
        List.of(queue("large", new Demand(1, 100), false), queue("small", new Demand(1, 1), false));

    half.close();
    for (Thread job : jobs) {
      job.join();
    }

    assertThat(admitted).containsExactly("large", "small");
    assertThat(pool.usedBytes()).isZero();
  }

  @Test
  void aJobGivesUpItsPlaceWhenStoppedOrWhenHeapsLeaveNoRoom() throws InterruptedException {
    try (WorkerPool.Lease _ = pool.reserveForHeap(60)) {
      assertThat(pool.admit(new Demand(1, 50), false, () -> false)).isEmpty();
      assertThat(pool.admit(new Demand(1, 1), false, () -> true)).isEmpty();
    }
    take(1, 50).close();
  }

  @Test
  void aLoanWaitsForAJobThatIsGettingOnButNotForOneThatWaitsToo() throws InterruptedException {
    Workspace.Lender lender = pool.lender(false, () -> true);
    AtomicBoolean asked = new AtomicBoolean();
    try (WorkerPool.Lease _ = take(1, 40)) {
      CompletableFuture<?> loan;
      try (WorkerPool.Lease _ = take(1, 40)) {
        loan =
            CompletableFuture.runAsync(
                () ->
                    pool.lender(
                            false,
                            () -> {
                              asked.set(true);
                              return true;
                            })
                        .lend(30));
        Api.eventually(asked::get);
        assertThatThrownBy(() -> lender.lend(30)).isInstanceOf(WorkspaceSpentException.class);
        assertThat(loan).isNotDone();
      }
      loan.join();
      assertThat(pool.usedBytes()).isEqualTo(70);
    }
  }
}
