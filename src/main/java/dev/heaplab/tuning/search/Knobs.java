package dev.heaplab.tuning.search;

import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.plan.Plan;
import dev.heaplab.settings.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** The options that a search turns, each for the collectors that take its flag. */
final class Knobs {
  private static final String PAUSE_GOAL = "MaxGCPauseMillis";

  /** Below this share of the pauses, no card size can matter. */
  private static final double NOTABLE_SCANNING = 0.05;

  /** With fewer regions, one is too large a part of the heap to waste. */
  private static final long LEAST_REGIONS = 48;

  /** In 24 they are experimental. */
  private static final int COMPACT_HEADERS_SINCE = 25;

  private Knobs() {}

  /** For each option, the values to try in place of the one that it has. */
  static List<List<String>> around(Study study, Candidate candidate, Outcome outcome) {
    Plan plan = candidate.plan();
    List<List<String>> knobs = new ArrayList<>();
    knobs.add(values(study, plan, "SurvivorRatio", 8, 2, 30));
    knobs.add(values(study, plan, "MaxTenuringThreshold", 15, 1, 3));
    if (Jvms.takes(plan, "G1HeapRegionSize")) {
      knobs.add(
          LongStream.of(4 << 20, 16 << 20)
              .filter(bytes -> bytes * LEAST_REGIONS <= candidate.heapBytes())
              .mapToObj(bytes -> "-XX:G1HeapRegionSize=" + Sizes.spell(bytes))
              .toList());
    }
    if (Jvms.takes(plan, "UseAdaptiveSizePolicy")) {
      knobs.add(List.of("-XX:-UseAdaptiveSizePolicy"));
    }
    if (outcome.cardScanMillis() > NOTABLE_SCANNING * outcome.total().millis()) {
      knobs.add(List.of(Flag.CARD_SIZE.spell(128), Flag.CARD_SIZE.spell(1024)));
    }
    if (study.jdk() != null && study.jdk() >= COMPACT_HEADERS_SINCE) {
      knobs.add(List.of(Flag.COMPACT_HEADERS.spell(1)));
    }
    return knobs;
  }

  /** They count only while the collector sizes young itself. A longer goal lets young grow. */
  static List<String> pauseGoals(Study study, Plan plan) {
    Aim aim = study.aim();
    if (!plan.marksConcurrently()) {
      return List.of();
    }
    if (aim.goal() == Goal.LATENCY) {
      return values(study, plan, PAUSE_GOAL, 200, 5, 20);
    }
    return values(
        study,
        plan,
        PAUSE_GOAL,
        200,
        aim.maxPauseMillis() == null ? 2000 : Math.max(1, (long) (aim.maxPauseMillis() / 2)));
  }

  /** The default is tried only where the present flags leave it. */
  private static List<String> values(
      Study study, Plan plan, String flag, long usual, long... others) {
    boolean changed = study.presentFlags().stream().map(Candidate::nameOf).anyMatch(flag::equals);
    return LongStream.concat(
            changed ? LongStream.of(usual) : LongStream.empty(), LongStream.of(others))
        .filter(_ -> Jvms.takes(plan, flag))
        .mapToObj(value -> "-XX:" + flag + "=" + value)
        .toList();
  }
}
