package dev.heaplab.service.api;

import org.springframework.stereotype.Component;

/**
 * How the service's own heap is shared out. The rest is for running jobs, and for the collector.
 */
@Component
public final class JavaHeap {
  /** The most that one answer holds at a time: a page of a heap, or a batch of a streamed list. */
  private static final long ANSWER_BYTES = 4 << 20;

  private final Allowance requests = new Allowance(Runtime.getRuntime().maxMemory() / 2);
  private final Allowance answers = new Allowance(Runtime.getRuntime().maxMemory() / 8);
  private final Allowance points = new Allowance(Runtime.getRuntime().maxMemory() / 16);

  /** For parsed requests, as they arrive and again when their jobs are prepared. */
  public Allowance requests() {
    return requests;
  }

  /** Apart from the requests', so that clients that read slowly hold up no job. */
  public Allowance answers() {
    return answers;
  }

  /** For sweeps that are being expanded or ranked. It is taken last, so no wait is circular. */
  public Allowance points() {
    return points;
  }

  /** For the request on this thread, whose answer may be long. */
  public void holdForAnswer() {
    answers.holdForRequest(ANSWER_BYTES);
  }
}
