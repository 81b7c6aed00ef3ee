package dev.heaplab.plan;

/** What a program's {@code System.gc()} does. */
public enum ExplicitGc {
  FULL,
  /** {@code ExplicitGCInvokesConcurrent}, which a collector without a concurrent cycle ignores. */
  CONCURRENT,
  /** {@code DisableExplicitGC}. */
  DISABLED
}
