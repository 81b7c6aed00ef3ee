package dev.heaplab.workload.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.input.InputFile;
import dev.heaplab.recorder.RecorderJar;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.workload.WorkloadContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What a real JVM's Serial collector did, read from its log. */
public record RealRun(long youngCollections, long fullCollections, long promotedBytes) {
  private static final Pattern YOUNG = Pattern.compile("(GC\\(\\d+\\)) Pause Young.*ms");
  private static final Pattern FULL = Pattern.compile("Pause Full.*ms");
  private static final Pattern OLD =
      Pattern.compile("(GC\\(\\d+\\)) Tenured: (\\d+)K\\(\\d+K\\)->(\\d+)K");

  /** Runs a command, with these flags after its {@code java}. */
  public static RealRun of(RecorderJar runner, List<String> command, String flags)
      throws Exception {
    List<String> logged = new ArrayList<>(command);
    logged.addAll(1, List.of((flags + " -Xlog:gc,gc+heap").split(" ")));
    RecorderJar.Exit exit = runner.await(runner.startPlain(logged));
    assertThat(exit.status()).as(exit.err()).isZero();
    List<String> young = YOUNG.matcher(exit.out()).results().map(m -> m.group(1)).toList();
    long promotedKiB =
        OLD.matcher(exit.out())
            .results()
            .filter(m -> young.contains(m.group(1)))
            .mapToLong(m -> Math.max(0, Long.parseLong(m.group(3)) - Long.parseLong(m.group(2))))
            .sum();
    return new RealRun(young.size(), FULL.matcher(exit.out()).results().count(), promotedKiB << 10);
  }

  /** The same figures from a replay. */
  public static RealRun predicted(InputFile recording, String flags) {
    Map<String, Long> counts = counts(recording, flags);
    return new RealRun(
        counts.get("youngCollections"), counts.get("fullCollections"), counts.get("promotedBytes"));
  }

  /** All the counts of a replay, which must succeed. */
  public static Map<String, Long> counts(InputFile recording, String flags) {
    try (Simulation heap = new Simulation(Heaps.ofFlags(flags))) {
      Workload replay = new Recording("r", null).prepare(new WorkloadContext(recording, 0));
      return Heaps.run(heap, replay, RunConfig.DEFAULTS).counts();
    }
  }
}
