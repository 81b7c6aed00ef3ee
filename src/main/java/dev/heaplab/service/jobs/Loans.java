package dev.heaplab.service.jobs;

import dev.heaplab.heap.memory.Workspace;
import java.util.function.BooleanSupplier;

/** Lends one heap's {@link Workspace} memory from the pool's budget. */
final class Loans implements Workspace.Lender {
  private final WorkerPool pool;
  private final boolean named;
  private final BooleanSupplier mayWait;

  Loans(WorkerPool pool, boolean named, BooleanSupplier mayWait) {
    this.pool = pool;
    this.named = named;
    this.mayWait = mayWait;
  }

  @Override
  public void lend(long bytes) {
    pool.lend(bytes, named, mayWait);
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
