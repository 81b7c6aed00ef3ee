package dev.heaplab.hotspot.log.read;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.settings.Named;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one of the JVM's collectors logs its pauses, and what their length depends on. It is named as
 * a log's {@code collector} is. Register it in {@code META-INF/services}.
 */
public interface Dialect extends Named {
  /** How far a line shows that a log is this collector's. */
  enum Evidence {
    NONE,
    /** The line is most often this collector's, but other collectors write it too. */
    LIKELY,
    CERTAIN
  }

  /**
   * The heap as a log shows it.
   *
   * @param heapBytes the most that was committed
   * @param youngBytes the largest young generation
   * @param flags those that only this collector's lines show
   */
  record Geometry(
      long heapBytes, @Nullable Long youngBytes, Map<Flag, Long> flags, List<String> warnings) {}

  /**
   * What a log's head says of its heap. A size that it does not give is 0.
   *
   * @param logged whether the log's first pause is its JVM's first
   */
  record Start(boolean logged, long initialBytes, long limitBytes) {}

  /**
   * Work that a log times apart from its pauses, summed.
   *
   * @param markedBytes in use when each timed marking began
   * @param scanningPauseMillis of the pauses whose card scanning is timed
   */
  record Phases(
      double markingMillis,
      double markedBytes,
      double cardScanMillis,
      long scannedCards,
      double scanningPauseMillis) {}

  /** The reading of one log. */
  interface Reading {
    /** Sees a line that is not a pause's first or last. */
    void note(LogLine line);

    /** Null if this collector has no such pause. */
    @Nullable Pause end(PauseLine line);

    /**
     * The pauses that a JVM would have logged for a simulated collection, in place of its lines.
     */
    List<Pause> pauses(CollectionRecord record);

    /** Null if the collector logs none. */
    default @Nullable Phases phases() {
      return null;
    }

    /** As far as the lines so far show it. */
    default @Nullable Long regionBytes() {
      return null;
    }

    Geometry geometry(Start start);
  }

  /** As the log's first line has it, after "Using". */
  String collectorName();

  /** The switch that selects the collector. */
  String jvmFlag();

  /** The first is the young pause, without which a log prices nothing. */
  List<PauseType> kinds();

  /** The flags that shape this collector's heap in particular, whether or not a log shows them. */
  List<Flag> flags();

  Evidence evidence(LogLine line);

  /** {@code regionBytes} is given if an earlier reading has found it. */
  Reading begin(@Nullable Long regionBytes);

  /** What a logged pause had to do, if the log shows that. */
  Optional<Effort> effort(Pause pause, @Nullable Long regionBytes);

  /** What each pause of a simulated collection had to do, in the same terms. */
  List<Effort> effort(CollectionRecord record);
}
