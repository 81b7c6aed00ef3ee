package dev.heaplab.service.jobs.pool;

import dev.heaplab.heap.memory.Workspace;
import java.util.function.BooleanSupplier;

/** Lends one heap's {@link Workspace} memory from the pool's budget. */
public final class Loans implements Workspace.Lender {
  private final WorkerPool pool;
  private final boolean named;
  private final BooleanSupplier mayWait;
  private volatile boolean crowdedOut;

  Loans(WorkerPool pool, boolean named, BooleanSupplier mayWait) {
    this.pool = pool;
    this.named = named;
    this.mayWait = mayWait;
  }

  @Override
  public void lend(long bytes) {
    pool.lend(bytes, named, mayWait, () -> crowdedOut = true);
  }

  /** Whether a loan was refused while other jobs held memory. */
  public boolean wasCrowdedOut() {
    return crowdedOut;
  }

  @Override
  public Workspace.Lender withoutWaiting() {
    return new Loans(pool, named, () -> false);
  }

  @Override
  public void takeBack(long bytes) {
    pool.takeBack(bytes, named);
  }
}
