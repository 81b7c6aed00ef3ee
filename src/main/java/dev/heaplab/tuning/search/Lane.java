package dev.heaplab.tuning.search;

import dev.heaplab.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The search within one collector. Sizes matter most and are settled first; then each option is
 * tried by itself, and those that help are tried together.
 */
final class Lane {
  /** Advice must hold with this much more live data. */
  static final int MARGIN_PERCENT = 20;

  private static final long MIB = 1 << 20;

  /** A heap is a multiple of this. */
  private static final long HEAP_GRAIN = 2 * MIB;

  /** Old must hold the live data with its margin, and have room to promote into. */
  private static final double OLD_OVER_LIVE = 1.4;

  private static final double LADDER_STEP = 1.12;

  /** An option that gains less is not worth a flag. */
  private static final double WORTH_A_FLAG = 0.96;

  /** Less memory is worth this much more of the figure, and this share of the run. */
  private static final double WORTH_MEMORY = 1.05;

  private static final double NEGLIGIBLE_SHARE = 0.002;

  /** An endless program must collect a few times, or its pauses are only put off. */
  private static final int LEAST_COLLECTIONS = 4;

  private static final int MOST_MARGIN_TESTS = 5;

  /** A setting with what it should do. */
  record Tried(Candidate candidate, Prospect prospect) {}

  private final Study study;
  private final Prospects prospects;
  private final Plan plan;
  private final Limits limits;
  private final Map<String, Tried> tried = new LinkedHashMap<>();

  Lane(Study study, Prospects prospects, Plan plan, Limits limits) {
    this.study = study;
    this.prospects = prospects;
    this.plan = plan;
    this.limits = limits;
  }

  /** All that it has tried so far. */
  List<Prospect> tried() {
    return tried.values().stream().map(Tried::prospect).toList();
  }

  /** The best that keeps the bounds and the margin, if any does. */
  Optional<Tried> best() {
    return (study.aim().goal() == Goal.MEMORY ? leastHeap() : leastPauses()).map(this::startSmall);
  }

  private Optional<Tried> leastPauses() {
    Candidate whole = Candidate.fixed(plan, limits.heapBytes() / HEAP_GRAIN * HEAP_GRAIN);
    List<Candidate> shapes =
        new ArrayList<>(
            youngSizes(
                whole,
                study.aim().goal() == Goal.LATENCY || study.aim().maxPauseMillis() != null
                    ? List.of(1 / 64.0, 1 / 16.0, 1 / 4.0, 1.0)
                    : List.of(0.2, 0.6, 1.0)));
    if (!Candidate.fixYoung(study.presentFlags())) {
      Knobs.pauseGoals(study, plan).forEach(goal -> shapes.add(whole.with(goal)));
    }
    cheapest(shapes).map(this::turnKnobs).ifPresent(this::nudgeYoung);
    return tried.values().stream()
        .filter(each -> limits.areKeptBy(each.prospect))
        .sorted(Comparator.comparingDouble(this::costWithFlags))
        .limit(MOST_MARGIN_TESTS)
        .toList()
        .stream()
        .filter(this::hasMargin)
        .findFirst()
        .map(this::shrink);
  }

  /** Halves the heap for as long as that costs next to nothing. */
  private Tried shrink(Tried best) {
    double enough =
        WORTH_MEMORY * cost(best)
            + (study.aim().goal() == Goal.PAUSES ? NEGLIGIBLE_SHARE * study.runMillis() : 0);
    Tried least = best;
    while (least.candidate.heapBytes() / 2 >= leastHeapBytes()) {
      Optional<Tried> half =
          resized(least.candidate, least.candidate.heapBytes() / 2)
              .filter(
                  each ->
                      cost(each) <= enough && limits.areKeptBy(each.prospect) && hasMargin(each));
      if (half.isEmpty()) {
        break;
      }
      least = half.get();
    }
    return least;
  }

  /** In the heap at which the search for the least one begins. */
  double costHalfWay() {
    List<Long> ladder = ladder(LADDER_STEP);
    return shaped(Candidate.fixed(plan, ladder.get(ladder.size() >>> 1)))
        .map(this::cost)
        .orElse(Double.POSITIVE_INFINITY);
  }

  private Optional<Tried> leastHeap() {
    List<Long> ladder = ladder(LADDER_STEP);
    Candidate plain = Candidate.fixed(plan, 0);
    int rung = leastRung(ladder.size(), i -> shaped(plain.withHeap(ladder.get(i))));
    // Options are chosen where the bounds are just missed, since that is where they must help.
    Optional<Candidate> tuned =
        shaped(plain.withHeap(ladder.get(Math.max(0, rung - 1))))
            .or(() -> shaped(plain.withHeap(ladder.get(Math.min(rung, ladder.size() - 1)))))
            .map(this::turnKnobs)
            .map(Tried::candidate);
    int tunedRung =
        tuned.isEmpty() ? rung : leastRung(rung, i -> resized(tuned.get(), ladder.get(i)));
    for (int i = tunedRung; i < Math.min(ladder.size(), tunedRung + 2 * MOST_MARGIN_TESTS); i++) {
      long heapBytes = ladder.get(i);
      Optional<Tried> found =
          i >= rung
              ? cheapest(youngSizes(plain.withHeap(heapBytes), List.of(0.85)))
                  .filter(this::isSound)
                  .or(() -> shaped(plain.withHeap(heapBytes)).filter(this::isSound))
              : Optional.empty();
      found = found.or(() -> tuned.flatMap(each -> resized(each, heapBytes)).filter(this::isSound));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /** By bisection; {@code rungs} if none keeps the limits. */
  private int leastRung(int rungs, IntFunction<Optional<Tried>> at) {
    int low = 0;
    int high = rungs;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (at.apply(middle).filter(each -> limits.areKeptBy(each.prospect)).isPresent()) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** Heaps from the least that could work up to the present one. */
  List<Long> ladder(double step) {
    return LongStream.concat(
            DoubleStream.iterate(
                    (double) leastHeapBytes(),
                    bytes -> bytes < (double) limits.heapBytes(),
                    bytes -> bytes * step)
                .mapToLong(bytes -> (long) bytes),
            LongStream.of(limits.heapBytes()))
        .map(Lane::roundHeap)
        .distinct()
        .boxed()
        .toList();
  }

  /** Down to a size that reads well: five significant bits. */
  private static long roundHeap(long bytes) {
    long grain = Math.max(HEAP_GRAIN, Long.highestOneBit(bytes) >> 4);
    return Math.max(HEAP_GRAIN, bytes / grain * grain);
  }

  private long leastHeapBytes() {
    return oldBytes() + 2 * HEAP_GRAIN;
  }

  private long oldBytes() {
    return (long) (OLD_OVER_LIVE * (double) study.program().maxLiveBytes());
  }

  /** With nearly all the young generation that old leaves, or a small one for short pauses. */
  private Optional<Tried> shaped(Candidate heap) {
    DoubleStream shares =
        study.aim().maxPauseMillis() == null ? DoubleStream.of(0.85) : DoubleStream.of(0.1, 0.85);
    return cheapest(shares.mapToObj(share -> heap.withYoung(youngOf(heap, share))).toList());
  }

  /** The same options in another heap, with young taking the same share of what old leaves. */
  Optional<Tried> resized(Candidate from, long heapBytes) {
    Candidate heap = from.withHeap(roundHeap(heapBytes));
    if (from.youngBytes() == 0) {
      return cheapest(List.of(heap));
    }
    double share = (double) from.youngBytes() / (double) Math.max(MIB, mostYoungBytes(from));
    long scaled = youngOf(heap, Math.min(1, share));
    // A young generation that is small for the sake of short pauses keeps its size.
    return cheapest(
        List.of(
            heap.withYoung(
                study.aim().goal() == Goal.LATENCY
                    ? Math.min(from.youngBytes(), youngOf(heap, 1))
                    : scaled)));
  }

  private List<Candidate> youngSizes(Candidate heap, List<Double> shares) {
    Stream<Candidate> own =
        Stream.of(
            Candidate.fixYoung(study.presentFlags()) ? heap.withYoung(youngOf(heap, 0.4)) : heap);
    return Stream.concat(own, shares.stream().map(share -> heap.withYoung(youngOf(heap, share))))
        .toList();
  }

  private long youngOf(Candidate heap, double share) {
    long bytes = (long) (share * (double) mostYoungBytes(heap));
    long grain = Math.max(MIB, Long.highestOneBit(Math.max(1, bytes)) >> 4);
    return Math.max(2 * MIB, bytes / grain * grain);
  }

  private long mostYoungBytes(Candidate heap) {
    long room = Math.min(heap.heapBytes() - oldBytes(), heap.heapBytes() * 7 / 8);
    return study.endless()
        ? Math.min(room, study.program().allocatedBytes() / LEAST_COLLECTIONS)
        : room;
  }

  private Tried turnKnobs(Tried start) {
    List<List<String>> knobs =
        Knobs.around(study, start.candidate, prospects.outcome(start.prospect.jvmFlags()));
    List<Tried> helpful =
        Pending.together(
                knobs, values -> cheapest(values.stream().map(start.candidate::with).toList()))
            .stream()
            .flatMap(Optional::stream)
            .filter(each -> cost(each) < WORTH_A_FLAG * cost(start))
            .sorted(Comparator.comparingDouble(this::cost))
            .toList();
    // The most helpful, then with the next, and so on: two may do the same job, or undo each other.
    List<Candidate> joined = new ArrayList<>(List.of(start.candidate));
    for (Tried each : helpful) {
      Candidate next = joined.getLast();
      for (String option : each.candidate.options().values()) {
        next = next.with(option);
      }
      joined.add(next);
    }
    return cheapest(joined).orElse(start);
  }

  private void nudgeYoung(Tried best) {
    Candidate around = best.candidate;
    if (around.youngBytes() > 0) {
      double share = (double) around.youngBytes() / (double) Math.max(MIB, mostYoungBytes(around));
      double step = study.aim().goal() == Goal.LATENCY ? 2 : 1.25;
      cheapest(
          DoubleStream.of(share / step, Math.min(1, share * step))
              .mapToObj(each -> around.withYoung(youngOf(around, each)))
              .toList());
    }
  }

  /**
   * A heap that starts as small as it does now commits only what it needs, if that costs nothing.
   */
  private Tried startSmall(Tried best) {
    long initialBytes =
        Math.max(
            limits.initialBytes(),
            Math.ceilDiv(best.candidate.youngBytes() + oldBytes(), HEAP_GRAIN) * HEAP_GRAIN);
    if (study.aim().goal() == Goal.MEMORY || 2 * initialBytes > best.candidate.heapBytes()) {
      return best;
    }
    return cheapest(List.of(best.candidate.withInitial(initialBytes)))
        .filter(each -> cost(each) <= cost(best) && isSound(each))
        .orElse(best);
  }

  private boolean isSound(Tried each) {
    return limits.areKeptBy(each.prospect) && hasMargin(each);
  }

  private boolean hasMargin(Tried each) {
    return prospects.stands(each.prospect.jvmFlags(), MARGIN_PERCENT);
  }

  private Optional<Tried> cheapest(List<Candidate> candidates) {
    return Pending.together(candidates, this::attempt).stream()
        .flatMap(Optional::stream)
        .filter(each -> each.prospect.ran())
        .min(Comparator.comparingDouble(this::costWithFlags));
  }

  private Optional<Tried> attempt(Candidate candidate) {
    String flags = candidate.flags(study.presentFlags());
    Optional<Tried> found = prospects.of(flags).map(prospect -> new Tried(candidate, prospect));
    found.ifPresent(each -> tried.put(flags, each));
    return found;
  }

  private double cost(Tried each) {
    return limits.cost(each.prospect);
  }

  /** Each flag must earn its place. */
  private double costWithFlags(Tried each) {
    int flags = each.candidate.options().size() + (each.candidate.youngBytes() > 0 ? 1 : 0);
    return cost(each) / StrictMath.pow(WORTH_A_FLAG, flags);
  }
}
