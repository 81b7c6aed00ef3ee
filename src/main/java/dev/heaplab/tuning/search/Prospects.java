package dev.heaplab.tuning.search;

import dev.heaplab.hotspot.log.price.Estimate;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.tuning.validation.Validation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The known replays, read as what the real JVM should do. */
final class Prospects {
  /** Near a cliff, pauses grow far faster than the live data. These say what is still a slope. */
  private static final double SLOPE = 2;

  private static final double SLOPE_SHARE_OF_RUN = 0.05;

  private final Study study;
  private final Map<Probe, Outcome> known;
  private final List<Anchor> anchors;

  /**
   * @throws Pending for the replays of the logs' own flags
   */
  Prospects(Study study, Map<Probe, Outcome> known) {
    this.study = study;
    this.known = known;
    anchors =
        Pending.together(IntStream.range(0, study.logs().size()).boxed().toList(), this::anchor)
            .stream()
            .flatMap(Optional::stream)
            .toList();
  }

  /** A log that does not say whose flags it has is first taken for one of the present ones. */
  private Optional<Anchor> anchor(int index) {
    Study.Witness witness = study.logs().get(index);
    LogSurvey log = witness.log().survey();
    if (log.allocatedBytes() == 0) {
      return Optional.empty();
    }
    Optional<Anchor> found = Optional.empty();
    for (String flags :
        witness.flags() != null
            ? List.of(witness.flags())
            : List.of(study.present(), log.jvmFlags())) {
      HeapConfig heap =
          heap(flags)
              .filter(each -> Jvms.dialect(each).name().equals(log.collector()))
              .orElse(null);
      Outcome outcome = heap == null ? Outcome.NONE : outcome(new Probe(flags, 0, index));
      if (heap != null && outcome.check() != null) {
        found =
            Optional.of(
                new Anchor(witness, flags, heap.layout().heapBytes(), outcome, outcome.check()));
        if (outcome.check().verdict() != Validation.Verdict.FLAGS_DIFFER) {
          break;
        }
      }
    }
    return found;
  }

  private Optional<HeapConfig> heap(String flags) {
    try {
      return Optional.of(study.heap(flags));
    } catch (InvalidSettingException _) {
      return Optional.empty();
    }
  }

  private Outcome outcome(Probe probe) {
    Outcome outcome = known.get(probe);
    if (outcome == null) {
      throw new Pending(List.of(probe));
    }
    return outcome;
  }

  List<Anchor> anchors() {
    return anchors;
  }

  Outcome outcome(String flags) {
    return anchors.stream()
        .filter(anchor -> anchor.flags().equals(flags))
        .map(Anchor::outcome)
        .findFirst()
        .orElseGet(() -> heap(flags).isEmpty() ? Outcome.NONE : outcome(Probe.of(flags)));
  }

  /** Empty if no JVM of this release starts with the flags. */
  Optional<Prospect> of(String flags) {
    return heap(flags).map(heap -> of(flags, heap, outcome(flags)));
  }

  private Prospect of(String flags, HeapConfig heap, Outcome outcome) {
    String collector = Jvms.dialect(heap).name();
    long heapBytes = heap.layout().heapBytes();
    List<Anchor> own =
        anchors.stream()
            .filter(
                anchor ->
                    anchor.collector().equals(collector)
                        && anchor.outcome().ran()
                        && anchor.check().verdict() != Validation.Verdict.FLAGS_DIFFER)
            .toList();
    Estimate total =
        outcome.total().times(Anchor.correction(own, heapBytes, outcome, Anchor::totalRatio));
    Estimate longest =
        outcome.longest().times(Anchor.correction(own, heapBytes, outcome, Anchor::longestRatio));
    double deferred = outcome.fullMillis() * shareOfAFullCollection(heap, outcome);
    if (deferred > 0) {
      total = total.plus(Estimate.of(deferred, 0));
      longest = longest.max(Estimate.of(outcome.fullMillis(), 0));
    }
    boolean logged =
        study.logs().stream()
            .anyMatch(
                witness ->
                    witness.log().survey().collector().equals(collector)
                        && witness.log().survey().pauses() > 0);
    return new Prospect(
        flags,
        collector,
        heapBytes,
        logged,
        outcome.status(),
        total.rounded(),
        longest.rounded(),
        Estimate.rounded(deferred),
        outcome.counts());
  }

  /** A server that fills old with garbage will pay for it after the recording has ended. */
  private double shareOfAFullCollection(HeapConfig heap, Outcome outcome) {
    if (!study.endless() || heap.plan().marksConcurrently()) {
      return 0;
    }
    long liveBytes = study.program().maxLiveBytes();
    long roomBytes = heap.layout().heapBytes() - heap.youngSpaceBytes() - liveBytes;
    return Math.clamp(
        (double) (outcome.counts().oldUsedBytes() - liveBytes) / (double) Math.max(1, roomBytes),
        0,
        1);
  }

  /** Whether the setting is still clear of a cliff with that much more live data. */
  boolean stands(String flags, int extraLivePercent) {
    Outcome plain = outcome(flags);
    if (!plain.ran()) {
      return false;
    }
    Outcome loaded = outcome(new Probe(flags, extraLivePercent, null));
    return loaded.ran()
        && loaded.total().millis()
            <= SLOPE * plain.total().millis() + SLOPE_SHARE_OF_RUN * study.runMillis();
  }
}
