package dev.heaplab.service.jobs.pool;

/** What a job needs before it can start. */
public record Demand(int workers, long bytes) {
  /** More workers than any pool has: the job runs alone. */
  public static final int ALL_WORKERS = Integer.MAX_VALUE;
}
