package dev.heaplab.hotspot.log.survey;

import static java.util.Objects.requireNonNull;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.read.Pause;
import dev.heaplab.hotspot.log.read.PauseReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums up a log in one dialect, in constant memory. */
public final class LogSurveyor {
  private static final long MIB = 1 << 20;
  private static final int MAX_CAUSES = 32;
  private static final int MAX_CAUSE_LENGTH = 60;
  private static final String SPACES = "-Xlog:gc,gc+heap";
  private static final String CLOCK = "-Xlog:gc*:file=gc.log:uptime,level,tags";

  private final Dialect dialect;
  private final String announcement;
  private final PauseReader reader;
  private final JvmLines jvm = new JvmLines();
  private final Flow flow = new Flow();
  private final Course course = new Course();
  private final Map<String, KindTally> kinds = new LinkedHashMap<>();
  private final Map<String, Long> collections = new LinkedHashMap<>();
  private final Map<String, Long> causes = new TreeMap<>();
  private boolean fromStart;
  private long pauses;
  private double pauseMillis;
  private long failed;
  private long enclosing;

  private long mostCapacityBytes;
  private long peakUsedBytes;
  private long youngWithSizes;
  private long youngWithoutSizes;
  private double promotedBytes;

  LogSurveyor(Dialect dialect) {
    this.dialect = dialect;
    announcement = "Using " + dialect.collectorName();
    reader = new PauseReader(dialect, null);
    dialect.kinds().forEach(kind -> kinds.put(kind.name(), new KindTally(kind)));
  }

  /** Surveys a simulated run, whose collections go to {@link #add(CollectionRecord)}. */
  public static LogSurveyor ofRun(Dialect dialect, Map<String, Long> settings) {
    LogSurveyor surveyor = new LogSurveyor(dialect);
    surveyor.fromStart = true;
    surveyor.flow.start(0.0);
    surveyor.jvm.assume(settings);
    return surveyor;
  }

  /** Takes it as the JVM would have logged it, rounding and all. */
  public void add(CollectionRecord record) {
    reader.reading().pauses(record).forEach(this::add);
  }

  Order order() {
    return flow.order();
  }

  Dialect dialect() {
    return dialect;
  }

  long pauses() {
    return pauses;
  }

  void read(LogLine line) {
    Pause pause = reader.read(line);
    if (pause != null) {
      add(pause);
    } else if (!line.hasId() && line.says(announcement)) {
      fromStart |= pauses == 0;
      flow.start(line.millis());
    } else {
      jvm.note(line);
    }
  }

  private void add(Pause pause) {
    pauses++;
    pauseMillis += pause.millis();
    failed += pause.outcome() == Pause.Outcome.FAILED ? 1 : 0;
    enclosing += pause.outcome() == Pause.Outcome.ENCLOSING ? 1 : 0;
    // Some pauses give it in whole MiB only.
    long capacityBytes = pause.capacityBytes() & -MIB;

    mostCapacityBytes = Math.max(mostCapacityBytes, capacityBytes);
    peakUsedBytes = Math.max(peakUsedBytes, pause.beforeBytes());
    flow.add(pause);
    KindTally tally = requireNonNull(kinds.get(pause.kind()));
    tally.add(pause.millis());
    if (pause.outcome() == Pause.Outcome.DONE) {
      dialect
          .effort(pause, reader.reading().regionBytes())
          .ifPresent(effort -> tally.observe(pause.millis(), effort));
      if (pause.kind().equals(PauseType.YOUNG)) {
        youngWithoutSizes += pause.promotedBytes() == null ? 1 : 0;
      }
    }
    if (pause.promotedBytes() != null) {
      youngWithSizes++;
      promotedBytes += (double) pause.promotedBytes();
    }
    if (pause.collected()) {
      collections.merge(pause.kind(), 1L, Long::sum);
    }
    String cause = pause.cause();
    if (cause != null) {
      boolean fits =
          cause.length() <= MAX_CAUSE_LENGTH
              && (causes.size() < MAX_CAUSES || causes.containsKey(cause));
      causes.merge(fits ? cause : "other", 1L, Long::sum);
      // A pause without a cause is a step of marking, and falls anywhere in the filling of eden.
      if (pause.collected()) {
        course.add(flow.allocatedBytes(), pause);
      }
    }
  }

  public LogSurvey survey() {
    return survey(0, List.of());
  }

  LogSurvey survey(long lines, List<String> doubts) {
    Dialect.Geometry geometry = reader.reading().geometry(jvm.start(fromStart));
    Map<Flag, Long> flags = jvm.flags(geometry);
    Double elapsed = flow.elapsedMillis();
    Long promoted =
        youngWithSizes == 0 && geometry.youngBytes() == null ? null : (long) promotedBytes;
    return new LogSurvey(
        dialect.name(),
        jvm.version(),
        jvm.machine(),
        jvm.isSimulated(),
        lines,
        pauses,
        rounded(pauseMillis),
        elapsed == null ? null : rounded(elapsed),
        elapsed == null
            ? null
            : Math.max(0, Math.rint(1e5 * (1 - flow.stoppedMillis() / elapsed)) / 1e5),
        flags.get(Flag.HEAP),
        geometry.youngBytes(),
        reader.reading().regionBytes(),
        spell(flags),
        unknown(flags),
        kinds.values().stream().filter(kind -> kind.pauses() > 0).map(KindTally::summary).toList(),
        causes,
        failed,
        flow.allocatedBytes(),
        perSecond(flow.allocatedBytes(), elapsed),
        promoted,
        perSecond(promoted, elapsed),
        reader.unread(),
        reader.unreadExamples(),
        missing(geometry, elapsed, promoted),
        Stream.of(doubts, warnings(), geometry.warnings()).flatMap(List::stream).toList(),
        digest(flags));
  }

  private String spell(Map<Flag, Long> flags) {
    return Stream.concat(
            Stream.of("-XX:+" + dialect.jvmFlag()),
            flags.entrySet().stream()
                .filter(flag -> !flag.getValue().equals(flag.getKey().usual()))
                .map(flag -> flag.getKey().spell(flag.getValue())))
        .collect(Collectors.joining(" "));
  }

  private List<String> unknown(Map<Flag, Long> flags) {
    Set<String> shown = flags.keySet().stream().map(Flag::field).collect(Collectors.toSet());
    return Stream.concat(JvmLines.COMMON_FLAGS.stream(), dialect.flags().stream())
        .filter(flag -> !shown.contains(flag.field()))
        .map(Flag::name)
        .toList();
  }

  private static @Nullable Long perSecond(@Nullable Long bytes, @Nullable Double millis) {
    return bytes == null || millis == null ? null : Math.round((double) bytes * 1e3 / millis);
  }

  static double rounded(double millis) {
    return Math.rint(millis * 1e3) / 1e3;
  }

  private LogSurvey.Digest digest(Map<Flag, Long> flags) {
    Map<String, Long> settings = new LinkedHashMap<>();
    flags.forEach((flag, value) -> settings.put(flag.field(), value));
    return new LogSurvey.Digest(
        LogSurvey.Digest.VERSION,
        settings,
        mostCapacityBytes,
        peakUsedBytes,
        collections,
        fromStart,
        course.meanAfterBytes(),
        course.meanSurvivorBytes(),
        course.points(),
        kinds.values().stream().flatMap(kind -> kind.observations().stream()).toList(),
        flow.mutatorTime(),
        reader.reading().phases());
  }

  private List<LogSurvey.Missing> missing(
      Dialect.Geometry geometry, @Nullable Double elapsed, @Nullable Long promoted) {
    Map<String, String> options = new LinkedHashMap<>();
    if (jvm.version() == null) {
      options.put("jdk", "-Xlog:gc,gc+init");
    }
    if (pauses > 0 && elapsed == null) {
      List.of("elapsedMillis", "throughput", "allocatedBytesPerSecond", "promotedBytesPerSecond")
          .forEach(field -> options.put(field, CLOCK));
    }
    if (pauses > 0 && geometry.youngBytes() == null) {
      options.put("youngBytes", SPACES);
    }
    if (pauses > 0 && promoted == null) {
      options.put("promotedBytes", SPACES);
      options.merge("promotedBytesPerSecond", SPACES, (clock, _) -> clock);
    }
    return options.entrySet().stream()
        .map(option -> new LogSurvey.Missing(option.getKey(), option.getValue()))
        .toList();
  }

  private List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (reader.unread() > 0) {
      warnings.add(
          "pause lines that were not understood, and are in no figure: %d, the first at line %d"
              .formatted(reader.unread(), reader.unreadExamples().getFirst().line()));
    }
    if (reader.unfinished() > 0) {
      warnings.add(
          "pauses that begin and do not end, and are in no figure: " + reader.unfinished());
    }
    if (pauses == 0) {
      warnings.add("the log has no finished pause");
    }
    if (youngWithSizes > 0 && youngWithoutSizes > 0) {
      warnings.add(
          "young pauses without their sizes, which promotedBytes leaves out: " + youngWithoutSizes);
    }
    if (enclosing > 0) {
      warnings.add(
          "young pauses that include a full one, as this JDK logs them: %d; pauseMillis has that time twice, and throughput once"
              .formatted(enclosing));
    }
    if (flow.jvms() > 1) {
      warnings.add(
          "the file holds the logs of %d JVMs; the figures are of all together"
              .formatted(flow.jvms()));
    }
    if (flow.breaks() > 0) {
      warnings.add(
          "places where pauses are missing or out of order: %d; the rates leave out what lies between. Join rotated files oldest first"
              .formatted(flow.breaks()));
    }
    if (jvm.hasDroppedLines()) {
      warnings.add(
          "the JVM says that it dropped lines, which may have been pauses; raise"
              + " -XX:AsyncLogBufferSize");
    }
    if (pauses > 0 && jvm.heapLimitBytes() == 0) {
      warnings.add(
          "the log does not give the heap's limit, which -Xlog:gc,gc+init does at a JVM's start;"
              + " heapBytes is the most that it shows committed");
    }
    if (jvm.isSimulated()) {
      warnings.add(
          "HeapLab wrote this log for a simulated run; its times are the simulator's own, so it"
              + " cannot price or validate another");
    }
    long metadata = causes.getOrDefault("Metadata GC Threshold", 0L);
    if (metadata > 0) {
      warnings.add(
          "pauses that class metadata caused: %d; a run has them only if its recording does, and a larger -XX:MetaspaceSize prevents them"
              .formatted(metadata));
    }
    if (jvm.hasWideReferences()) {
      warnings.add("the JVM had 8-byte references, so its objects are larger than HeapLab's");
    }
    return warnings;
  }
}
