package dev.heaplab.plan.parallel;

import static dev.heaplab.plan.parallel.ParallelSettings.GRAIN;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.stats.Cause;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.plan.shared.DecayingAverage;
import dev.heaplab.plan.shared.ModelledClock;
import dev.heaplab.plan.shared.generations.Generations;
import dev.heaplab.plan.shared.generations.OldGeneration;
import dev.heaplab.plan.shared.generations.YoungGeneration;

/**
 * {@code UseAdaptiveSizePolicy}. Its goals are, in order: pauses within their goal if there is one,
 * a small share of time in pauses, and a small heap. It steers eden by young pauses, and by full
 * ones the <em>room</em> that old keeps for promotion.
 */
final class AdaptiveSizing {
  /** It shrinks nothing and leaves the survivors alone until it has seen so many young pauses. */
  private static final int READY_PAUSES = 5;

  private static final int GROWTH_PERCENT = 20;
  private static final int SHRINK_DIVISOR = 4;

  /** Added to the growth at first, and halved after so many young or full pauses. */
  private static final int FIRST_BOOST_PERCENT = 80;

  private static final int YOUNG_PAUSES_PER_HALVING = 8;
  private static final int FULL_PAUSES_PER_HALVING = 2;

  /** One kind of pause must cost this much more than the other for the threshold to move. */
  private static final double TOLERANCE = 1.1;

  private static final int SURVIVOR_PADDING = 3;

  private final ParallelSettings settings;
  private final ParallelSettings.Adaptive goals;
  private final OldGeneration old;
  private final YoungGeneration young;
  private final YoungLayout layout;
  private final ModelledClock clock;
  private final PauseHistory minor = new PauseHistory();
  private final PauseHistory major = new PauseHistory();
  private final DecayingAverage survived;
  private final DecayingAverage oldLive;

  private long edenBytes;
  private long survivorBytes;
  private long roomBytes;
  private int edenBoost = FIRST_BOOST_PERCENT;
  private int roomBoost = FIRST_BOOST_PERCENT;
  private int tenuringThreshold;

  AdaptiveSizing(
      ParallelSettings settings,
      ParallelSettings.Adaptive goals,
      Generations generations,
      ModelledClock clock) {
    this.settings = settings;
    this.goals = goals;
    this.clock = clock;
    old = generations.old;
    young = generations.young;
    layout = new YoungLayout(young);
    survived = new DecayingAverage(settings.sizeWeight());
    oldLive = new DecayingAverage(settings.sizeWeight());
    edenBytes = young.eden.capacityBytes();
    survivorBytes = young.from().capacityBytes();
    roomBytes = Math.min(edenBytes, old.space.capacityBytes());
    tenuringThreshold = settings.survivors().initialThreshold();
  }

  int tenuringThreshold() {
    return tenuringThreshold;
  }

  /** Lets a pause pass, and says whether it takes part: only one that an allocation caused does. */
  boolean time(CollectionRecord pause) {
    double millis = clock.pass(pause).getFirst();
    boolean isYoung = pause.is(CollectionKind.YOUNG);
    PauseHistory history = isYoung ? minor : major;
    if (pause.cause() == Cause.REQUESTED || pause.cause() == Cause.METADATA) {
      history.skip(clock.nowMillis());
      return false;
    }
    history.sample(clock.nowMillis(), millis, isYoung ? edenBytes : roomBytes);
    return true;
  }

  /** After a scavenge that succeeded, with the survivors swapped. */
  void afterYoung(long promotedBytes, boolean overflowed) {
    survived.sample((double) (young.from().usedBytes() + (overflowed ? promotedBytes : 0)));
    long maxBytes = young.reservation.extent().maxBytes();
    if (boundsFreeShare()) {
      maxBytes = Math.min(maxBytes, old.space.capacityBytes() / Math.max(1, settings.newRatio()));
    }
    if (isReady()) {
      chooseSurvivors(maxBytes, overflowed);
    }
    chooseEden(maxBytes);
    edenBoost /= minor.count() % YOUNG_PAUSES_PER_HALVING == 0 ? 2 : 1;
    layout.resize(edenBytes, survivorBytes);
  }

  void afterFull() {
    if (young.from().isEmpty()) {
      young.swapSurvivors();
    }
    chooseEden(young.reservation.extent().maxBytes());
    oldLive.sample((double) old.space.usedBytes());
    long mostRoom = Math.max(roomBytes, old.extent().maxBytes() - (long) oldLive.average());
    roomBytes =
        Math.min(step(roomBytes, major, roomBoost, young.eden.capacityBytes()), mostRoom & -GRAIN);
    roomBoost /= major.count() % FULL_PAUSES_PER_HALVING == 0 ? 2 : 1;
    resizeOld();
    layout.resize(edenBytes, survivorBytes);
  }

  private boolean isReady() {
    return minor.count() >= READY_PAUSES;
  }

  private boolean boundsFreeShare() {
    return settings.resizing().minFreeRatio() > 0 || settings.resizing().maxFreeRatio() < 100;
  }

  /** Dear young pauses promote sooner, and dear full ones later. */
  private void chooseSurvivors(long maxYoungBytes, boolean overflowed) {
    long wanted = inGrains((long) survived.padded(SURVIVOR_PADDING));
    long limit = Math.max(GRAIN, (maxYoungBytes / settings.survivors().minRatio()) & -GRAIN);
    survivorBytes = Math.min(wanted, limit);
    if (overflowed || wanted > limit || minor.cost() > TOLERANCE * major.cost()) {
      tenuringThreshold -= tenuringThreshold > 1 ? 1 : 0;
    } else if (major.cost() > TOLERANCE * minor.cost()) {
      tenuringThreshold = Math.min(tenuringThreshold + 1, settings.survivors().maxThreshold());
    }
  }

  private void chooseEden(long maxYoungBytes) {
    long present = young.eden.capacityBytes();
    long limit = maxYoungBytes - young.from().capacityBytes() - young.to().capacityBytes();
    long wanted = step(present, minor, edenBoost, roomBytes);
    edenBytes = wanted <= limit ? wanted : Math.max(limit & -GRAIN, present);
  }

  /** The next size of eden or of the room, given their own pauses and the other's size. */
  private long step(long bytes, PauseHistory own, int boostPercent, long otherBytes) {
    long decrement = bytes / 100 * GROWTH_PERCENT / SHRINK_DIVISOR;
    double longest = Math.max(minor.paddedMillis(), major.paddedMillis());
    Long pauseGoal = goals.pauseGoalMillis();
    if (pauseGoal != null && longest > pauseGoal) {
      boolean shrinks = own.paddedMillis() >= longest && own.shrinkingHelps();
      return inGrains(shrinks ? bytes - (decrement & -GRAIN) : bytes);
    }
    if (minor.cost() + major.fadedCost(clock.nowMillis()) > 1 / (1.0 + goals.gcTimeRatio())) {
      long increment = Refs.alignUp(bytes / 100 * (GROWTH_PERCENT + boostPercent), GRAIN);
      return inGrains(bytes + (long) (own.cost() / cost() * (double) increment));
    }
    double share = (double) bytes / (double) (bytes + otherBytes);
    return inGrains(isReady() ? bytes - (long) (share * (double) decrement) : bytes);
  }

  /** The share of all time that pauses take. */
  double cost() {
    return Math.min(1, minor.cost() + major.cost());
  }

  /** What old usually holds after a full collection. */
  long oldLiveBytes() {
    return (long) oldLive.average();
  }

  private void resizeOld() {
    long used = old.space.usedBytes();
    long wanted = used + roomBytes + old.paddedPromotionBytes();
    if (boundsFreeShare()) {
      wanted = Math.max(wanted, settings.resizing().leastCapacity(used));
      wanted = Math.min(wanted, settings.resizing().mostCapacity(used));
    }
    old.resize(inGrains(Math.clamp(wanted, old.extent().minBytes(), old.extent().maxBytes())));
  }

  private static long inGrains(long bytes) {
    return Math.max(GRAIN, Refs.alignUp(bytes, GRAIN));
  }
}
