package dev.heaplab.plan.g1.policy;

import dev.heaplab.plan.g1.G1Settings;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.g1.remset.CardSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** The old regions that mixed pauses will collect, in groups that each share a remembered set. */
public final class Candidates {
  private static final int GROUP_REGIONS = 5;

  /** Regions that are collected together. */
  public record Group(List<Region> regions, CardSet cardSet) {
    long liveBytes() {
      return regions.stream().mapToLong(Region::liveBytes).sum();
    }
  }

  private final G1Settings settings;
  private final Deque<Group> groups = new ArrayDeque<>();
  private int leastPerPause;

  Candidates(G1Settings settings) {
    this.settings = settings;
  }

  /** Drops the fullest, for as long as their garbage is not worth having, and tracks the rest. */
  void choose(List<Region> sparse, long heapBytes) {
    List<Region> chosen = new ArrayList<>(sparse);
    chosen.sort(Comparator.comparingLong(Region::liveBytes));
    long allowedBytes = heapBytes * settings.mixed().wastePercent() / 100;
    int least = share(chosen.size());
    while (chosen.size() > least
        && (allowedBytes -= settings.regionBytes() - chosen.getLast().liveBytes()) >= 0) {
      chosen.removeLast();
    }
    leastPerPause = share(chosen.size());
    List<Group> all = new ArrayList<>();
    int first = 0;
    while (first < chosen.size()) {
      int end = Math.min(chosen.size(), first + (first == 0 ? leastPerPause : GROUP_REGIONS));
      Group group = new Group(List.copyOf(chosen.subList(first, end)), new CardSet());
      group.regions().forEach(region -> region.cardSet = group.cardSet());
      all.add(group);
      first = end;
    }
    groups.addAll(all);
  }

  private int share(int regions) {
    return Math.ceilDiv(regions, settings.mixed().countTarget());
  }

  boolean isEmpty() {
    return groups.isEmpty();
  }

  /** The groups that the next mixed pause must take. */
  List<Group> required() {
    List<Group> required = new ArrayList<>();
    int regions = 0;
    for (Group group : groups) {
      if (regions >= leastPerPause) {
        break;
      }
      required.add(group);
      regions += group.regions().size();
    }
    return required;
  }

  /**
   * Takes those, and then more for as long as {@code affordable} accepts the list with one more.
   */
  List<Group> take(Predicate<List<Group>> affordable) {
    List<Group> taken = required();
    taken.forEach(_ -> groups.removeFirst());
    while (!groups.isEmpty()) {
      taken.add(groups.getFirst());
      if (!affordable.test(taken)) {
        taken.removeLast();
        break;
      }
      groups.removeFirst();
    }
    return taken;
  }

  /** Gives up on those that are left. */
  void drop(G1Heap heap) {
    groups.forEach(group -> group.regions().forEach(heap::untrack));
    groups.clear();
  }
}
