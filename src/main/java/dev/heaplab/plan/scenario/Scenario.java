package dev.heaplab.plan.scenario;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.settings.Named;
import dev.heaplab.settings.Spelling;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A race that a plan declares.
 *
 * @param bounds the heap and the work that it is limited to
 * @param barriers those that it applies to
 * @param staging builds the heap and names the threads
 */
public record Scenario(
    String name,
    String description,
    String bounds,
    List<BarrierKind> barriers,
    Function<BarrierKind, Stage> staging)
    implements Named {

  /** Named after a constant, and set on a new stage of the plan's own kind. */
  public static <S extends Stage> Scenario of(
      Enum<?> constant,
      String description,
      String bounds,
      List<BarrierKind> barriers,
      Function<BarrierKind, S> newStage,
      Consumer<S> setting) {
    return new Scenario(
        Spelling.of(constant),
        description,
        bounds,
        barriers,
        barrier -> {
          S stage = newStage.apply(barrier);
          setting.accept(stage);
          return stage;
        });
  }
}
