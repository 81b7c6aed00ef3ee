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
    /** No other dialect has the line, but a collector that HeapLab does not read might. */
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

  /** The reading of one log. */
  interface Reading {
    /** Sees a line that is not a pause's first or last. */
    void note(LogLine line);

    /** Null if this collector has no such pause. */
    @Nullable Pause end(PauseLine line);

    /** As far as the lines so far show it. */
    default @Nullable Long regionBytes() {
      return null;
    }

    /** {@code heapLimitBytes} is 0 if the log does not give it. */
    Geometry geometry(long heapLimitBytes);
  }

  /** As the log's first line has it, after "Using". */
  String collectorName();

  /** The switch that selects the collector. */
  String jvmFlag();

  /** The first is the young pause, without which a log prices nothing. */
  List<PauseType> kinds();

  Evidence evidence(LogLine line);

  /** {@code regionBytes} is given if an earlier reading has found it. */
  Reading begin(@Nullable Long regionBytes);

  /** What a logged pause had to do, if the log shows that. */
  Optional<Effort> effort(Pause pause, @Nullable Long regionBytes);

  /** What each pause of a simulated collection had to do, in the same terms. */
  List<Effort> effort(CollectionRecord record);
}
