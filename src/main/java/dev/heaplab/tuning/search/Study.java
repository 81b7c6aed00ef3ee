package dev.heaplab.tuning.search;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.recording.RecordingSurvey;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.tuning.price.GcLog;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a search knows of a program before it begins.
 *
 * @param logs those of the present flags first, if there are any
 * @param setbacks the settings that did not hold on the real JVM
 * @param presentFlags those that shape its heap now
 * @param runMillis how long the recorded work takes under them
 * @param endless whether the program would have gone on, as a server does
 */
public record Study(
    InputFile recording,
    List<Witness> logs,
    List<Prospect> setbacks,
    List<String> presentFlags,
    @Nullable Machine machine,
    @Nullable Integer jdk,
    Aim aim,
    double runMillis,
    boolean endless) {
  private static final long LEAST_USEFUL_BYTES = 64 << 20;

  /** A real run's log, with its flags if they are known and need not be inferred. */
  public record Witness(GcLog log, @Nullable String flags) {}

  /**
   * From uploads alone. What is not given is taken from the first log, and else from the recording;
   * but the recording knows its flags, which a log only suggests.
   *
   * @param machine makes the machine to use of the one that the files show
   * @throws InvalidSettingException if they are of the wrong kind, or leave the present JVM in
   *     doubt
   */
  public static Study of(
      String name,
      InputFile recording,
      List<GcLog> logs,
      @Nullable String flags,
      Function<@Nullable Machine, @Nullable Machine> machine,
      @Nullable Integer jdk,
      Aim aim) {
    if (!(recording.description().contents() instanceof RecordingSurvey program)) {
      throw GcLog.refusal(
          "recording",
          name,
          "is " + recording.description().format().noun() + " and not a recording");
    }
    logs.forEach(log -> log.requireDetail("logs"));
    ObservedJvm logged =
        logs.stream().map(log -> log.survey().jvm()).reduce(ObservedJvm.UNKNOWN, ObservedJvm::or);
    ObservedJvm jvm = logged.or(recording.description().jvm());
    Machine host = machine.apply(jvm.machine());
    Integer release = jdk != null ? jdk : jvm.jdk();
    String text = flags != null ? flags : recording.description().jvm().or(logged).flags();
    if (text == null) {
      throw new InvalidSettingException(
          "jvmFlags",
          "is missing, and neither the recording nor a log gives the program's present flags");
    }
    HeapConfig heap = Jvms.heap(text, host, release);
    if (host == null && Jvms.dependOnMemory(text, release)) {
      throw new InvalidSettingException(
          "machine",
          "is missing, but the flags leave the collector or the heap's size to it; give it, or a"
              + " log from -Xlog:gc*");
    }
    // Those of the present collector first, since the first gives the program's own time.
    List<Witness> witnesses =
        logs.stream()
            .sorted(Comparator.comparing((GcLog log) -> !log.dialect().equals(Jvms.dialect(heap))))
            .map(log -> new Witness(log, null))
            .toList();
    double runMillis =
        witnesses.stream()
            .flatMap(each -> runMillis(each.log.survey(), program).stream())
            .findFirst()
            .orElseGet(
                () ->
                    requireNonNullElse(jvm.mutatorTime(), MutatorTime.ASSUMED)
                        .millisAt(program.allocatedBytes()));
    return new Study(
        recording,
        witnesses,
        List.of(),
        Jvms.shapingFlags(heap),
        host,
        release,
        aim,
        runMillis,
        Boolean.TRUE.equals(program.stopped()));
  }

  /** How long the log's JVM would take for the recorded work. */
  public static Optional<Double> runMillis(LogSurvey log, RecordingSurvey program) {
    MutatorTime curve = log.digest().mutatorTime();
    Double throughput = log.throughput();
    return curve == null || throughput == null || throughput == 0
        ? Optional.empty()
        : Optional.of(curve.millisAt(program.allocatedBytes()) / throughput);
  }

  public RecordingSurvey program() {
    return recording.description().contents(RecordingSurvey.class);
  }

  /** No setting gains from more: it would hold all that the program allocates. */
  public long largestUsefulHeapBytes() {
    long bytes = (endless ? 2 : 3) * program().allocatedBytes() / 2 + 2 * program().maxLiveBytes();
    return Math.min(
        heap(present()).layout().heapBytes(),
        Math.max(LEAST_USEFUL_BYTES, Math.ceilDiv(bytes, LEAST_USEFUL_BYTES) * LEAST_USEFUL_BYTES));
  }

  /** What the largest simulated heap takes, with room for its side tables. */
  public long mostOffHeapBytes() {
    return Math.max(
        largestUsefulHeapBytes() + largestUsefulHeapBytes() / 8, heap(present()).offHeapBytes());
  }

  public String present() {
    return String.join(" ", presentFlags);
  }

  /**
   * The heap of the JVM that these flags start for this program.
   *
   * @throws InvalidSettingException if they start none that is modelled
   */
  public HeapConfig heap(String flags) {
    return Jvms.heap(flags, machine, jdk);
  }
}
