package dev.heaplab.tuning.search;

import dev.heaplab.tuning.validation.Validation;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A study with the replays that are known. Any method, and the constructor, may throw {@link
 * Pending}.
 */
public final class Search {
  private static final List<Integer> EXTRA_LIVE_PERCENTS =
      List.of(Lane.MARGIN_PERCENT, 50, 100, 200);
  private static final int CURVE_POINTS = 6;

  /** How a log compares with the replay of its flags. */
  public record Check(
      String log,
      String collector,
      String jvmFlags,
      boolean ofPresentFlags,
      Validation validation) {}

  private final Study study;
  private final Prospects prospects;
  private final Prospect present;
  private final Limits limits;
  private final List<Lane> lanes;

  public Search(Study study, Map<Probe, Outcome> known) {
    this.study = study;
    prospects = new Prospects(study, known);
    present = prospect(study.present());
    limits = Limits.of(study, present);
    lanes = Jvms.plans().stream().map(plan -> new Lane(study, prospects, plan, limits)).toList();
  }

  public Prospect present() {
    return present;
  }

  public Prospect prospect(String flags) {
    return prospects.of(flags).orElseThrow();
  }

  public List<Check> checks() {
    return prospects.anchors().stream()
        .map(
            anchor ->
                new Check(
                    anchor.witness().log().name(),
                    anchor.collector(),
                    anchor.flags(),
                    anchor.flags().equals(study.present()),
                    anchor.check()))
        .toList();
  }

  /** Each collector's best within the limits and clear of cliffs, the best first. */
  public List<Prospect> finalists() {
    return found().stream().map(Lane.Tried::prospect).sorted(limits.order()).toList();
  }

  private List<Lane.Tried> found() {
    if (study.aim().goal() == Goal.MEMORY) {
      // Bisections take many rounds, and time may run out. So the likeliest is finished first.
      List<Double> costs = Pending.together(lanes, Lane::costHalfWay);
      lanes.get(costs.indexOf(Collections.min(costs))).best();
    }
    return Pending.together(lanes, Lane::best).stream().flatMap(Optional::stream).toList();
  }

  /**
   * Every setting that was tried on the way to the finalists, in order, with those outside the
   * limits last.
   */
  public List<Prospect> tried() {
    found();
    return lanes.stream()
        .flatMap(lane -> lane.tried().stream())
        .sorted(
            Comparator.comparing((Prospect each) -> !each.ran())
                .thenComparing(each -> !keepsLimits(each))
                .thenComparing(limits.order()))
        .toList();
  }

  public boolean keepsLimits(Prospect prospect) {
    return limits.areKeptBy(prospect);
  }

  /** The trade between memory and pauses: a setting's options in heaps of rising size. */
  public List<Prospect> curve(Prospect setting) {
    Candidate candidate = Candidate.of(study.heap(setting.jvmFlags()), setting.jvmFlags());
    Lane lane = new Lane(study, prospects, candidate.plan(), limits);
    List<Long> sizes = lane.ladder(Math.sqrt(2));
    List<Long> some =
        IntStream.range(0, CURVE_POINTS)
            .mapToObj(i -> sizes.get(i * (sizes.size() - 1) / (CURVE_POINTS - 1)))
            .distinct()
            .toList();
    Stream<Prospect> others =
        Pending.together(some, size -> lane.resized(candidate, size)).stream()
            .flatMap(Optional::stream)
            .map(Lane.Tried::prospect);

    return Stream.concat(
            Stream.of(setting), others.filter(each -> each.heapBytes() != setting.heapBytes()))
        .sorted(Comparator.comparingLong(Prospect::heapBytes))
        .toList();
  }

  /**
   * The most extra live data, of the amounts tried, with which the flags are clear of a cliff; or
   * 0.
   */
  public int headroomPercent(String flags) {
    int stood = 0;
    for (int percent : EXTRA_LIVE_PERCENTS) {
      if (!prospects.stands(flags, percent)) {
        break;
      }
      stood = percent;
    }
    return stood;
  }
}
