package dev.heaplab.hotspot.log.survey;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.PauseReader;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a GC log shows, up to its last pause. What it has too little detail for is null, and listed
 * in {@code missing}.
 *
 * @param collector a {@link Dialect}'s name
 * @param pauseMillis the sum of the pauses as they were logged
 * @param throughput the share of {@code elapsedMillis} outside pauses
 * @param jvmFlags those that can be inferred
 * @param unknownFlags those that shape such a heap, and that this log does not show
 * @param simulated whether HeapLab wrote it, and no JVM
 * @param failedPauses those that could not move some object
 * @param unreadPauses lines that tell of a pause and were not understood, and so count nowhere else
 */
public record LogSurvey(
    String collector,
    @Nullable String jdk,
    @Nullable Machine machine,
    boolean simulated,
    long lines,
    long pauses,
    double pauseMillis,
    @Nullable Double elapsedMillis,
    @Nullable Double throughput,
    @Nullable Long heapBytes,
    @Nullable Long youngBytes,
    @Nullable Long regionBytes,
    String jvmFlags,
    List<String> unknownFlags,
    List<Kind> kinds,
    Map<String, Long> causes,
    long failedPauses,
    long allocatedBytes,
    @Nullable Long allocatedBytesPerSecond,
    @Nullable Long promotedBytes,
    @Nullable Long promotedBytesPerSecond,
    long unreadPauses,
    List<PauseReader.Unread> unreadExamples,
    List<Missing> missing,
    List<String> warnings,
    Digest digest) {

  /** Releases stored none. */
  public LogSurvey {
    unknownFlags = requireNonNullElse(unknownFlags, List.of());
  }

  public double maxPauseMillis() {
    return kinds.stream().mapToDouble(Kind::maxMillis).max().orElse(0);
  }

  public ObservedJvm jvm() {
    Matcher feature = Pattern.compile("\\d{1,3}").matcher(requireNonNullElse(jdk, ""));
    return simulated
        ? ObservedJvm.UNKNOWN
        : new ObservedJvm(
            machine,
            feature.lookingAt() ? Integer.valueOf(feature.group()) : null,
            jvmFlags,
            digest.mutatorTime());
  }

  /** The pauses of one kind. Percentiles have three digits. */
  public record Kind(
      String kind,
      long pauses,
      double totalMillis,
      double p50Millis,
      double p90Millis,
      double p99Millis,
      double maxMillis) {}

  /** A field that is null, and the option that would have given it. */
  public record Missing(String field, String option) {}

  /**
   * What calibration and validation need, in a bounded size, so that neither reads the file again.
   *
   * @param version 0 if a release stored it that took no curve or phases from a log
   * @param settings the inferred flags, by the names of a heap's fields
   * @param capacityBytes the most that a pause's own line gives
   * @param collections by kind, without the pauses that collected nothing themselves
   * @param fromStart whether the log begins where its JVM does
   */
  public record Digest(
      int version,
      Map<String, Long> settings,
      long capacityBytes,
      long peakUsedBytes,
      Map<String, Long> collections,
      boolean fromStart,
      @Nullable Long meanAfterBytes,
      @Nullable Long meanSurvivorBytes,
      List<Point> course,
      List<Observations> observations,
      @Nullable MutatorTime mutatorTime,
      Dialect.@Nullable Phases phases) {
    public static final int VERSION = 1;
  }

  /** The heap after a collection. */
  public record Point(long allocatedBytes, long afterBytes, @Nullable Long survivorBytes) {}

  /** The pauses of one kind that went well, and whose work the log shows. */
  public record Observations(
      String kind,
      long pauses,
      Observation mean,
      List<Observation> sample,
      Observation sampleMean) {}

  /** A pause's length, and its {@link Effort}. */
  public record Observation(double millis, long spanBytes, List<Long> bytes) {
    public static Observation mean(List<Observation> pauses) {
      ObservationSum sum = new ObservationSum(pauses.getFirst().bytes.size());
      pauses.forEach(sum::add);
      return sum.mean();
    }
  }
}
