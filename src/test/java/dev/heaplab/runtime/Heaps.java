package dev.heaplab.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.plan.Baseline;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.Plans;
import dev.heaplab.plan.g1.G1Heaps;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.runtime.result.RunResult;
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
    return Plans.all().stream()
        .flatMap(
            plan -> plan.barriers().stream().map(barrier -> Arguments.of(plan.name(), barrier)));
  }

  public static HeapConfig config(
      String collector, BarrierKind barrier, long size, long youngSize, int cardSize) {
    return config(collector, barrier, size, youngSize, cardSize, false, Map.of());
  }

  public static HeapConfig config(
      String collector,
      BarrierKind barrier,
      long size,
      long youngSize,
      int cardSize,
      boolean compactHeaders,
      Map<String, Object> orderings) {
    return G1Heaps.withSmallRegions(
        Map.of(
            "collector",
            collector,
            "barrier",
            barrier.name(),
            "size",
            size,
            "youngSize",
            youngSize,
            "cardSize",
            cardSize,
            "compactHeaders",
            compactHeaders,
            "orderings",
            orderings));
  }

  public static HeapConfig of(Map<String, Object> fields) {
    return HeapSpec.read(fields).resolve();
  }

  public static HeapConfig ofFlags(String jvmFlags) {
    return of(Map.of("jvmFlags", jvmFlags));
  }

  public static HeapConfig ofFlags(String jvmFlags, Baseline baseline) {
    return of(
        Map.of(
            "jvmFlags",
            jvmFlags,
            "baseline",
            Map.of("oldBytes", baseline.oldBytes(), "promotedBytes", baseline.promotedBytes())));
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

  public static boolean hasOldSpace(Plan plan) {
    return plan.spaces().stream().anyMatch(space -> space.role().hasBot());
  }

  /** The collectors that take the card barrier. */
  public static Stream<String> cardCollectors() {
    return Plans.all().stream()
        .filter(plan -> plan.barriers().contains(BarrierKind.CARD))
        .map(Plan::name);
  }

  public static List<BarrierKind> concurrentBarriers() {
    return Plans.named("concurrent").barriers();
  }

  /** The combinations that have a remembered set. */
  public static Stream<Arguments> generationalCombinations() {
    return combinations().filter(each -> hasOldSpace(Plans.named(each.get()[0])));
  }
}
