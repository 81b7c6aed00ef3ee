package dev.heaplab.check.scenario;

import dev.heaplab.check.ScenarioDescription;
import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.Explorer;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.check.protocol.Scenarios;
import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.plan.Plans;
import dev.heaplab.plan.scenario.Scenario;
import dev.heaplab.plan.scenario.Stage;
import dev.heaplab.settings.Spelling;
import java.util.List;

/** This package's one entry point. Names cross the class loader's boundary as strings. */
public final class Catalogue implements Scenarios {
  private final List<Scenario> scenarios =
      Plans.all().stream().flatMap(plan -> plan.scenarios().stream()).toList();
  private final List<ScenarioDescription> descriptions =
      scenarios.stream().map(Catalogue::describe).toList();

  @Override
  public List<String> barriers() {
    return descriptions.stream().flatMap(each -> each.barriers().stream()).distinct().toList();
  }

  @Override
  public List<ScenarioDescription> descriptions() {
    return descriptions;
  }

  @Override
  public Finding explore(
      String name, String barrier, Orderings orderings, MemoryModel model, Budget budget) {
    Scenario scenario = Spelling.choose("scenario", name, scenarios, Scenario::name);
    Stage stage =
        scenario
            .staging()
            .apply(Spelling.choose("barrier", barrier, scenario.barriers(), BarrierKind::name));
    ViolationSearch search = new ViolationSearch(name, stage, orderings);
    Explorer.Coverage coverage = Explorer.explore(model, search, budget);
    return new Finding(coverage, search.violation());
  }

  private static ScenarioDescription describe(Scenario scenario) {
    Stage stage = scenario.staging().apply(scenario.barriers().getFirst());
    return new ScenarioDescription(
        scenario.name(),
        scenario.description(),
        scenario.barriers().stream().map(BarrierKind::name).toList(),
        stage.actors().stream().map(Stage.Actor::name).toList(),
        scenario.bounds());
  }
}
