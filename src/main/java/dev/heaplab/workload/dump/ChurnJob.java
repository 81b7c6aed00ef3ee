package dev.heaplab.workload.dump;

/**
 * What {@link DumpChurn} is told to do.
 *
 * @param doneShare the share of the run's progress that loading has had
 */
record ChurnJob(HeapDump.Churn churn, ChurnGraph graph, double doneShare) {}
