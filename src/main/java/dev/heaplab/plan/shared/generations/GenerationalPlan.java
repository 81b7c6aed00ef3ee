package dev.heaplab.plan.shared.generations;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.SideTable;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.shared.Forwarding;
import java.util.List;

/** What the plans of HotSpot's two collectors with contiguous generations say alike. */
public abstract class GenerationalPlan implements Plan {
  @Override
  public final List<BarrierKind> barriers() {
    return List.of(BarrierKind.CARD, BarrierKind.CONDITIONAL_CARD, BarrierKind.CELL_STATE);
  }

  @Override
  public final List<SpaceKind> spaces() {
    return Generations.SPACES;
  }

  @Override
  public final List<SideTable> sideTables() {
    return List.of(Forwarding.TABLE);
  }

  @Override
  public List<Site> sites() {
    return List.of(
        Site.REFERENCE_STORE,
        Site.REFERENCE_LOAD,
        Site.STATE_STORE,
        Site.STATE_LOAD,
        Site.CARD_STORE,
        Site.CARD_LOAD,
        Site.BOT_STORE);
  }
}
