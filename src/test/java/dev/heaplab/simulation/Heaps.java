package dev.heaplab.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.collector.CollectionRecord;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Short ways for tests to make heaps and to run on them. */
public final class Heaps {
  public static final long KIB = 1 << 10;
  public static final long MIB = 1 << 20;
  public static final RunConfig VERIFIED = new RunConfig(Mode.DETERMINISTIC, 1, 1, 1, true, false);
  public static final RunConfig KEEPING = new RunConfig(Mode.DETERMINISTIC, 1, 1, 1, true, true);

  private Heaps() {}

  /** Every collector with every barrier. */
  public static Stream<Arguments> combinations() {
    return Stream.of(CollectorKind.values())
        .flatMap(
            collector ->
                Stream.of(BarrierKind.values()).map(barrier -> Arguments.of(collector, barrier)));
  }

  public static HeapConfig config(
      CollectorKind collector, BarrierKind barrier, long size, long youngSize, int cardSize) {
    return config(collector, barrier, size, youngSize, cardSize, false, Map.of());
  }

  public static HeapConfig config(
      CollectorKind collector,
      BarrierKind barrier,
      long size,
      long youngSize,
      int cardSize,
      boolean compactHeaders,
      Map<String, Object> orderings) {
    return new HeapSpec(
            size,
            cardSize,
            collector,
            barrier,
            compactHeaders,
            youngSize,
            null,
            null,
            null,
            null,
            null,
            orderings,
            null)
        .resolve();
  }

  public static HeapConfig ofFlags(String jvmFlags) {
    return ofFlags(jvmFlags, null);
  }

  public static HeapConfig ofFlags(String jvmFlags, HeapSpec.BaselineSpec baseline) {
    return new HeapSpec(
            null, null, null, null, null, null, null, null, null, null, baseline, null, jvmFlags)
        .resolve();
  }

  public static RunOutcome attempt(Simulation heap, Workload workload, RunConfig config) {
    return heap.run(workload, config, new RunControl(_ -> {}));
  }

  public static RunOutcome attempt(Simulation heap, WorkloadSpec spec, RunConfig config) {
    spec.validate(heap.config(), config);
    return attempt(heap, spec.prepare(WorkloadContext.DEFAULTS), config);
  }

  public static RunResult run(Simulation heap, Workload workload, RunConfig config) {
    return succeeded(attempt(heap, workload, config));
  }

  public static RunResult run(Simulation heap, WorkloadSpec spec, RunConfig config) {
    return succeeded(attempt(heap, spec, config));
  }

  public static RunResult run(HeapConfig config, WorkloadSpec spec, RunConfig runConfig) {
    try (Simulation heap = new Simulation(config)) {
      return run(heap, spec, runConfig);
    }
  }

  public static List<CollectionRecord> records(
      Simulation heap, WorkloadSpec spec, RunConfig config) {
    List<CollectionRecord> records = new ArrayList<>();
    succeeded(
        heap.run(spec.prepare(WorkloadContext.DEFAULTS), config, new RunControl(records::add)));
    return records;
  }

  public static RunResult succeeded(RunOutcome outcome) {
    assertThat(outcome.error()).isNull();
    return outcome.result();
  }
}
