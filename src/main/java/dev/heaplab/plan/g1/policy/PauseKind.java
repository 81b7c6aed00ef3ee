package dev.heaplab.plan.g1.policy;

/** The four evacuating pauses. Only a mixed one takes candidates. */
public enum PauseKind {
  NORMAL("Normal"),
  CONCURRENT_START("Concurrent Start"),
  PREPARE_MIXED("Prepare Mixed"),
  MIXED("Mixed");

  /** As HotSpot's log has it. */
  public final String title;

  PauseKind(String title) {
    this.title = title;
  }
}
