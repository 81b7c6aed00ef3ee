package dev.heaplab.scenario;

import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.settings.Named;
import java.util.List;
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
    implements Named {}
