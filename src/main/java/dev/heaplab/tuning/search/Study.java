package dev.heaplab.tuning.search;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.recording.RecordingSurvey;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.tuning.price.GcLog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search knows of a program before it begins.
 *
 * @param logs those of the present flags first, if there are any
 * @param presentFlags those that shape its heap now
 * @param runMillis how long the recorded work takes under them
 * @param endless whether the program would have gone on, as a server does
 */
public record Study(
    InputFile recording,
    List<Witness> logs,
    List<String> presentFlags,
    @Nullable Machine machine,
    @Nullable Integer jdk,
    Aim aim,
    double runMillis,
    boolean endless) {
  /** A real run's log, with its flags if they are known and need not be inferred. */
  public record Witness(GcLog log, @Nullable String flags) {}

  public RecordingSurvey program() {
    return recording.description().contents(RecordingSurvey.class);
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
