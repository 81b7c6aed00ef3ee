package dev.heaplab.service.sweeps;

import dev.heaplab.service.jobs.Attempt;
import dev.heaplab.service.jobs.Demand;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobHandler;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.JobStore;
import dev.heaplab.service.jobs.Work;
import dev.heaplab.service.runs.OneOffPlan;
import dev.heaplab.service.runs.OneOffRuns;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;
import tools.jackson.databind.node.ObjectNode;

/** Runs one repeat of one point. */
@Component
final class Trials implements JobHandler {
  private final OneOffRuns runs;
  private final Sweeps sweeps;
  private final ConcurrentLruCache<String, Known> bySweep;

  /** A sweep as this instance knows it, with the points whose code it has run before. */
  private record Known(SweepPlan plan, Set<Integer> warmPoints) {}

  Trials(OneOffRuns runs, Sweeps sweeps, JobStore store) {
    this.runs = runs;
    this.sweeps = sweeps;
    this.bySweep =
        new ConcurrentLruCache<>(
            8, id -> new Known(new SweepPlan(store.definition(id)), ConcurrentHashMap.newKeySet()));
  }

  @Override
  public JobKind kind() {
    return JobKind.TRIAL;
  }

  @Override
  public Work prepare(Job trial, ObjectNode definition) {
    Known sweep = bySweep.get(Objects.requireNonNull(trial.sweepId()));
    int point = SweepPlan.pointOf(trial);
    OneOffPlan run = runs.readPoint(sweep.plan().request(point));
    Function<Attempt, JobOutcome> once = attempt -> runs.simulate(run, attempt, _ -> {});
    if (!sweep.plan().isTimed()) {
      return new Work(run.demand(), run.run().timeLimit(), once);
    }
    // A time is taken with the instance otherwise idle, and after the JIT has seen this point.
    Demand alone = new Demand(Demand.ALL_WORKERS, run.demand().bytes());
    return new Work(
        alone,
        run.run().timeLimit(),
        attempt -> {
          if (sweep.warmPoints().add(point)) {
            JobOutcome warmUp = once.apply(attempt);
            if (warmUp.status() != JobStatus.SUCCEEDED) {
              return warmUp;
            }
            attempt.restartTimeLimit();
          }
          return once.apply(attempt);
        });
  }

  @Override
  public void ended(Job trial) {
    sweeps.settle(Objects.requireNonNull(trial.sweepId()));
  }
}
