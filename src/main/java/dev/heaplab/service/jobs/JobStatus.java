package dev.heaplab.service.jobs;

/** Where a job is in its life. */
public enum JobStatus {
  QUEUED,
  RUNNING,
  SUCCEEDED,
  FAILED,
  CANCELLED;

  public boolean hasEnded() {
    return this != QUEUED && this != RUNNING;
  }
}
