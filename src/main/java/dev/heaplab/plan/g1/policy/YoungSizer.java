package dev.heaplab.plan.g1.policy;

import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.plan.g1.G1Settings;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.regions.RegionUsage;
import dev.heaplab.plan.g1.regions.Regions;
import dev.heaplab.plan.shared.Prediction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses how many regions may be young: the most that the next pause can copy within its goal. */
final class YoungSizer {
  /** HotSpot's first guesses, which are cautious, and so start a JVM with a small eden. */
  private static final double FIRST_SURVIVAL_RATE = 0.4;

  /** By the number of workers, from one. */
  private static final List<Double> FIRST_MILLIS_PER_BYTE =
      List.of(6e-5, 3e-5, 3e-5, 1.5e-5, 1.5e-5, 1e-5, 1e-5, 9e-6);

  /**
   * From this release on the first pause replaces the guess at the cost, so eden has its size at
   * once (JDK-8343189). Before, the guess is a sample like any other, and takes ten pauses to fade.
   * A new age's survival then also starts from nothing, and not from the age before it.
   */
  private static final int QUICK_START_SINCE = 24;

  /** Free regions must hold this many times the expected survivors. */
  private static final double SAFETY_FACTOR = 2.2;

  private final G1Settings settings;
  private final Regions regions;
  private final boolean startsQuickly;
  private final Prediction millisPerByte;
  private final Prediction cards = Prediction.startingAt(0);

  /**
   * The share of an eden region that survives, by its age: the last one to be filled comes first.
   */
  private final List<Prediction> survivalRates =
      new ArrayList<>(List.of(Prediction.startingAt(FIRST_SURVIVAL_RATE)));

  private PauseCosts costs = PauseCosts.of(Pricing.usual());

  YoungSizer(G1Settings settings, Regions regions) {
    this.settings = settings;
    this.regions = regions;
    startsQuickly = settings.jdk() >= QUICK_START_SINCE;
    double guess =
        FIRST_MILLIS_PER_BYTE.get(
            Math.clamp(settings.parallelGcThreads(), 1, FIRST_MILLIS_PER_BYTE.size()) - 1);
    millisPerByte = startsQuickly ? Prediction.guessing(guess) : Prediction.startingAt(guess);
  }

  void price(PauseCosts newCosts) {
    costs = newCosts;
  }

  PauseCosts costs() {
    return costs;
  }

  /** Learns from a pause. {@code survivedBytes} has an entry for each eden region, by age. */
  void sample(long[] survivedBytes, long scannedCards) {
    if (settings.young().isFixed() || survivedBytes.length == 0) {
      return;
    }
    while (survivalRates.size() < survivedBytes.length) {
      survivalRates.add(
          startsQuickly ? Prediction.startingAt(survivalRates.getLast().last()) : new Prediction());
    }
    for (int age = 0; age < survivalRates.size(); age++) {
      long bytes = survivedBytes[Math.min(age, survivedBytes.length - 1)];
      survivalRates.get(age).sample((double) bytes / settings.regionBytes());
    }
    millisPerByte.sample(costs.millisPerByte());
    cards.sample((double) scannedCards);
  }

  /** The young regions, survivors included, at which the next pause comes. */
  int target(List<Candidates.Group> oldToCollect) {
    G1Settings.Young young = settings.young();
    int survivors = regions.count(RegionKind.SURVIVOR);
    int free = regions.count(RegionKind.FREE);
    int desired =
        young.isFixed()
            ? young.minRegions(regions.committed())
            : Math.clamp(
                survivors + edenWithinGoal(oldToCollect),
                young.minRegions(regions.committed()),
                young.maxRegions(regions.committed()));
    // Eden may bite into the reserve, but only by half of it, and only to reach its least size.
    int reserve = Math.ceilDiv(regions.committed() * settings.reservePercent(), 100);
    int bite = Math.min(young.minRegions(regions.committed()), Math.ceilDiv(reserve, 2));
    int room = free <= reserve ? Math.min(free, bite) : free - reserve + bite;
    return survivors + Math.max(1, Math.min(desired - survivors, room));
  }

  private int edenWithinGoal(List<Candidates.Group> oldToCollect) {
    double millisLeft = settings.young().pauseGoalMillis() - millisWithoutEden(oldToCollect);
    double survivorBytes = 0;
    int free = regions.count(RegionKind.FREE);
    int eden = 0;
    while (eden < free) {
      survivorBytes += survivorsOfAge(eden);
      if (survivorBytes * millisPerByte.value() > millisLeft
          || SAFETY_FACTOR * survivorBytes > (double) (free - eden - 1) * settings.regionBytes()) {
        break;
      }
      eden++;
    }
    return eden;
  }

  private double survivorsOfAge(int age) {
    if (survivalRates.getFirst().samples() == 1) {
      // The guess is taken as it is, with nothing added for having so few samples.
      return FIRST_SURVIVAL_RATE * settings.regionBytes();
    }
    return Math.min(1, survivalRates.get(Math.min(age, survivalRates.size() - 1)).value())
        * settings.regionBytes();
  }

  private double millisWithoutEden(List<Candidates.Group> oldToCollect) {
    double bytes = (double) RegionUsage.usedBytes(regions, RegionKind.SURVIVOR);
    double scannedCards = cards.value();
    for (Candidates.Group group : oldToCollect) {
      bytes += (double) group.liveBytes();
      scannedCards += group.cardSet().cards().size();
    }
    return costs.fixedMillis()
        + bytes * millisPerByte.value()
        + scannedCards * costs.millisPerCard();
  }

  /** Whether the pause that is beginning has time for these groups. With a fixed size, none has. */
  boolean canAfford(List<Candidates.Group> groups) {
    int most = Math.ceilDiv(regions.committed() * settings.mixed().maxRegionsPercent(), 100);
    int beforeLast =
        groups.stream().mapToInt(group -> group.regions().size()).sum()
            - groups.getLast().regions().size();
    if (settings.young().isFixed() || beforeLast >= most) {
      return false;
    }
    double edenBytes =
        IntStream.range(0, regions.count(RegionKind.EDEN)).mapToDouble(this::survivorsOfAge).sum();
    return millisWithoutEden(groups) + edenBytes * millisPerByte.value()
        <= settings.young().pauseGoalMillis();
  }
}
