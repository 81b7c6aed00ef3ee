package dev.heaplab.check.scenario;

import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.check.ScenarioDescription;
import dev.heaplab.check.model.Budget;
import dev.heaplab.check.model.Explorer;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.check.protocol.Scenarios;
import dev.heaplab.memory.Orderings;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** This package's one entry point. Names cross the class loader's boundary as strings. */
public final class Catalogue implements Scenarios {
  private final List<ScenarioDescription> descriptions =
      Stream.of(Scenario.values()).map(Catalogue::describe).toList();

  @Override
  public List<String> barriers() {
    return Stream.of(BarrierKind.values()).map(Catalogue::apiName).toList();
  }

  @Override
  public List<ScenarioDescription> descriptions() {
    return descriptions;
  }

  @Override
  public Finding explore(
      String scenario, String barrier, Orderings orderings, MemoryModel model, Budget budget) {
    Stage stage = new Stage(BarrierKind.valueOf(barrier.toUpperCase(Locale.ROOT)));
    Scenario.valueOf(scenario.toUpperCase(Locale.ROOT)).set(stage);
    ViolationSearch search = new ViolationSearch(scenario, stage, orderings);
    Explorer.Coverage coverage = Explorer.explore(model, search, budget);
    return new Finding(coverage, search.violation());
  }

  private static ScenarioDescription describe(Scenario scenario) {
    Stage stage = new Stage(scenario.barriers.getFirst());
    scenario.set(stage);
    return new ScenarioDescription(
        apiName(scenario),
        scenario.description,
        scenario.barriers.stream().map(Catalogue::apiName).toList(),
        stage.actors.stream().map(Stage.Actor::name).toList(),
        scenario.bounds);
  }

  private static String apiName(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
