package dev.heaplab.workload;

/** The warnings of workloads that stand in for a user's program. */
public final class Assumptions {
  private Assumptions() {}

  public static String lifetimes(String workload) {
    return "the lifetimes of "
        + workload
        + " are assumed, so its promotion and collections may be far from a real program's; to"
        + " predict those, record the program (GET /v1/recorder) and run the recording workload";
  }
}
