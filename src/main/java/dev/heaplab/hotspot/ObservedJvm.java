package dev.heaplab.hotspot;

import dev.heaplab.hotspot.log.price.MutatorTime;
import org.jspecify.annotations.Nullable;

/**
 * What a GC log or a recording shows of the JVM that it came from. Null is what it does not show.
 *
 * @param jdk the feature release, such as 21
 * @param flags those that shape the heap, as a command line has them
 */
public record ObservedJvm(
    @Nullable Machine machine,
    @Nullable Integer jdk,
    @Nullable String flags,
    @Nullable MutatorTime mutatorTime) {

  public static final ObservedJvm UNKNOWN = new ObservedJvm(null, null, null, null);

  /** This, with its gaps filled from another. */
  public ObservedJvm or(ObservedJvm other) {
    return new ObservedJvm(
        machine != null ? machine : other.machine,
        jdk != null ? jdk : other.jdk,
        flags != null ? flags : other.flags,
        mutatorTime != null ? mutatorTime : other.mutatorTime);
  }
}
