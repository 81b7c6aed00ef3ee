package dev.heaplab.service.sweeps;

import dev.heaplab.check.Step;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.Trial;
import dev.heaplab.service.jobs.pool.Demand;
import dev.heaplab.service.jobs.queue.TrialHandler;
import dev.heaplab.service.jobs.run.Attempt;
import dev.heaplab.service.jobs.run.Work;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.runs.OneOffPlan;
import dev.heaplab.service.runs.OneOffRuns;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;
import tools.jackson.databind.node.ObjectNode;

/** Runs one repeat of one point. */
@Component
final class Trials implements TrialHandler {
  private final OneOffRuns runs;
  private final Sweeps sweeps;
  private final SweepPlans plans;
  private final JobStore store;

  /** By sweep, the points whose code this instance has run before. */
  private final ConcurrentLruCache<String, Set<Integer>> warmPoints =
      new ConcurrentLruCache<>(8, _ -> ConcurrentHashMap.newKeySet());

  Trials(OneOffRuns runs, Sweeps sweeps, SweepPlans plans, JobStore store) {
    this.store = store;
    this.runs = runs;
    this.sweeps = sweeps;
    this.plans = plans;
  }

  @Override
  public JobKind kind() {
    return JobKind.SWEEP;
  }

  private static String sweepOf(Job trial) {
    return Objects.requireNonNull(trial.sweepId());
  }

  @Override
  public Work prepare(Trial claimed, Supplier<ObjectNode> definition) {
    Job trial = claimed.job();
    SweepPlan sweep = plans.of(sweepOf(trial), definition);
    int point = SweepPlan.pointOf(trial);
    if (Winners.isReference(point)) {
      return Winners.prepare(store, runs, sweepOf(trial), sweep, point);
    }
    OneOffPlan run =
        runs.readPoint(sweep.request(point), SweepPlan.heapOf(claimed.definition().get()));
    Function<Attempt, JobOutcome> once = attempt -> runs.simulate(run, attempt, _ -> {});
    if (!sweep.isTimed()) {
      return new Work(run.demand(), run.run().timeLimit(), once);
    }
    // A time is taken with the instance otherwise idle, and after the JIT has seen this point.
    Demand alone = new Demand(Demand.ALL_WORKERS, run.demand().bytes());
    return new Work(
        alone,
        run.run().timeLimit(),
        attempt -> {
          if (warmPoints.get(sweepOf(trial)).add(point)) {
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
  public Step afterTrials(Job sweep, Supplier<ObjectNode> definition) {
    return sweeps.step(sweep);
  }
}
