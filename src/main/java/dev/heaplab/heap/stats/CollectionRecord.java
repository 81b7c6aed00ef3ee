package dev.heaplab.heap.stats;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.heaplab.settings.Spelling;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What one collection did.
 *
 * @param index its place among the run's collections, from 0
 * @param kind {@code young} or {@code full}; or {@code marking}, for a cycle that moves nothing
 * @param variant which of its collector's pauses of that kind it was, if there are several
 * @param committedBytes the heap's size when it had ended
 * @param cells how many cells it left in each state
 * @param work what was counted from its start to its end, by {@link Counter#workName}
 * @param tenuringThreshold the new threshold, after a young collection that copied successfully
 * @param freeSpace what the sweep left, after a concurrent cycle
 * @param floatingGarbageBytes what a concurrent cycle kept although it was unreachable; only the
 *     verifier can tell
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CollectionRecord(
    long index,
    String kind,
    @Nullable String variant,
    Cause cause,
    boolean promotionFailed,
    List<SpaceChange> spaces,
    Long committedBytes,
    Map<String, Long> cells,
    Map<String, Long> work,
    @Nullable Integer tenuringThreshold,
    @Nullable FreeSpace freeSpace,
    @Nullable Long floatingGarbageBytes,
    Timing timing) {

  public CollectionRecord {
    // A stored record of a heap that could not grow has only its spaces' sizes.
    committedBytes =
        requireNonNullElse(
            committedBytes, spaces.stream().mapToLong(SpaceChange::capacityBytes).sum());
  }

  /** A space's used bytes before and after. {@code capacityBytes} is its size after. */
  public record SpaceChange(
      String name,
      Long capacityBeforeBytes,
      long capacityBytes,
      long beforeBytes,
      long afterBytes) {
    public SpaceChange {
      capacityBeforeBytes = requireNonNullElse(capacityBeforeBytes, capacityBytes);
    }

    /** The same space between two other moments. */
    public SpaceChange from(long before, long after) {
      return new SpaceChange(name, capacityBeforeBytes, capacityBytes, before, after);
    }
  }

  public boolean is(CollectionKind wanted) {
    return kind.equals(Spelling.of(wanted));
  }

  /** The sum of some spaces' changes. */
  public SpaceChange change(SpaceKind... kinds) {
    StringJoiner names = new StringJoiner("+");
    long capacityBefore = 0;
    long capacity = 0;
    long before = 0;
    long after = 0;
    for (SpaceKind wanted : kinds) {
      names.add(wanted.name());
      for (SpaceChange space : spaces) {
        if (space.name().equals(wanted.name())) {
          capacityBefore += space.capacityBeforeBytes();
          capacity += space.capacityBytes();
          before += space.beforeBytes();
          after += space.afterBytes();
        }
      }
    }
    return new SpaceChange(names.toString(), capacityBefore, capacity, before, after);
  }

  /** One of the counts in {@code work}. */
  public long work(Counter counter) {
    return work.getOrDefault(requireNonNull(counter.workName()), 0L);
  }

  /** The host's times. Starts are measured from the start of the run. */
  public record Timing(
      double startMillis, double pauseMillis, List<Pause> pauses, List<Phase> phases) {}

  /** A time for which the mutators were stopped. */
  public record Pause(double startMillis, double millis) {
    public double endMillis() {
      return startMillis + millis;
    }
  }

  /** A step of the collection. One that is not concurrent lies within a pause. */
  public record Phase(String name, boolean concurrent, double millis) {}
}
