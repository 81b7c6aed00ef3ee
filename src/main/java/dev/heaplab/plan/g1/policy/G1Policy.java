package dev.heaplab.plan.g1.policy;

import dev.heaplab.plan.g1.evacuation.EvacuatingPause;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.Region;
import java.util.List;

/**
 * Which pause comes next, and when.
 *
 * <pre>
 * normal --threshold--> concurrent start --marking, cleanup--> prepare mixed --> mixed ... --> normal
 * </pre>
 */
public final class G1Policy {
  private final G1Heap heap;
  private final Candidates candidates;
  private final YoungSizer sizer;
  private final MarkingThreshold threshold;

  /** What comes next, unless a concurrent start is wanted. */
  private volatile PauseKind phase = PauseKind.NORMAL;

  private volatile boolean startWanted;

  /** A cycle that is undone or aborted still counts until the allocation behind that returns. */
  private volatile boolean cycleRunning;

  private volatile int youngTarget;
  private boolean awaitingFirstMixed;

  public G1Policy(G1Heap heap) {
    this.heap = heap;
    candidates = new Candidates(heap.settings);
    sizer = new YoungSizer(heap.settings, heap.regions);
    threshold = new MarkingThreshold(heap.settings);
    youngTarget = sizer.target(List.of());
  }

  /** Eden may take a region while there are fewer young ones than this. */
  public int youngTarget() {
    return youngTarget;
  }

  public void price(PauseCosts costs) {
    sizer.price(costs);
  }

  public long maxPendingCards() {
    return sizer.costs().maxPendingCards(heap.settings);
  }

  /** Whether marking should begin, with so many more bytes in old regions. */
  public boolean isOverThreshold(long moreBytes) {
    return isBetweenCycles()
        && heap.regions.oldBytes() + moreBytes > threshold.bytes(heap.regions.committedBytes());
  }

  private boolean isBetweenCycles() {
    return !cycleRunning && phase == PauseKind.NORMAL;
  }

  /** Has the next pause start a cycle, if the threshold is passed. */
  public void testThreshold(long moreBytes) {
    if (isOverThreshold(moreBytes)) {
      startWanted = true;
    }
  }

  /** The same in any case, at the price of the last cycle's candidates. */
  public void demandCycle() {
    dropCandidates();
    cycleRunning = false;
    startWanted = true;
  }

  /** The same at the next chance, which comes after any mixed pauses. */
  public void requestCycle() {
    startWanted = true;
  }

  public PauseKind nextPause() {
    return startWanted && isBetweenCycles() ? PauseKind.CONCURRENT_START : phase;
  }

  public List<Candidates.Group> takeCandidates(PauseKind kind) {
    return kind == PauseKind.MIXED ? candidates.take(sizer::canAfford) : List.of();
  }

  /** Moves on after an evacuating pause. {@code now} is the bytes allocated. */
  public void pauseEnded(PauseKind kind, EvacuatingPause.Lessons lessons, long now) {
    switch (kind) {
      case CONCURRENT_START -> {
        startWanted = false;
        cycleRunning = true;
        threshold.cycleStarted(now);
      }
      case PREPARE_MIXED -> {
        phase = PauseKind.MIXED;
        awaitingFirstMixed = true;
      }
      case MIXED -> {
        if (awaitingFirstMixed) {
          threshold.firstMixedPause(now);
          awaitingFirstMixed = false;
        }
        phase = candidates.isEmpty() ? PauseKind.NORMAL : phase;
      }
      case NORMAL -> {}
    }
    sizer.sample(lessons.survivedBytesByAge(), lessons.loggedCards());
    resize(now, kind != PauseKind.MIXED);
  }

  public void fullCollectionEnded(long now) {
    dropCandidates();
    startWanted = false;
    resize(now, false);
  }

  private void resize(long now, boolean youngOnly) {
    youngTarget = sizer.target(phase == PauseKind.MIXED ? candidates.required() : List.of());
    threshold.pauseEnded(
        now, heap.regions.oldBytes(), youngTarget * heap.settings.regionBytes(), youngOnly);
    testThreshold(0);
  }

  private void dropCandidates() {
    candidates.drop(heap);
    phase = PauseKind.NORMAL;
  }

  /** Chooses among the regions that remark has found sparse. */
  public void remarked(List<Region> sparse, long freedBytes) {
    threshold.freed(freedBytes);
    candidates.choose(sparse, heap.regions.committedBytes());
    phase = candidates.isEmpty() ? PauseKind.NORMAL : PauseKind.PREPARE_MIXED;
  }

  public void cycleEnded() {
    cycleRunning = false;
  }
}
