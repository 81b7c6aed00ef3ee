package dev.heaplab.plan.serial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.plan.Baseline;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.programs.Cache;
import dev.heaplab.workload.programs.GcBench;
import dev.heaplab.workload.programs.Queue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Runs the reference programs on a real JVM: this one's, or that in {@code -Dreference.jdk}. Its
 * collector is Serial unless the flags turn that off.
 */
public final class ReferenceJvm {
  private static final Pattern PAUSE = Pattern.compile("Pause (Young|Full) \\((.*)\\)$");
  private static final Pattern SPACE =
      Pattern.compile("(eden|from|the|object) +space .*\\[0x(\\w+), ?0x(\\w+),");
  public static final String HOME =
      System.getProperty("reference.jdk", System.getProperty("java.home"));

  /** A JVM's start-up data holds filler until its fourth full collection, and a baseline never. */
  private static final long START_UP_FILLER_BYTES = 8192;

  /** The full collections after the first that it takes to drop that filler. */
  private static final int SETTLING = 3;

  /** The JVM's own compilers can differ by a small object in what fits a full survivor space. */
  private static final long COMPILER_SLACK_BYTES = 64;

  /** One pause: young, failed or full, and the bytes that it left in old and in from-space. */
  public record Pause(String kind, long oldBytes, long survivorBytes) {}

  /**
   * The state after start-up, and the pauses of the program itself.
   *
   * @param settling the full collections between the first and the program
   */
  public record Log(Baseline baseline, int settling, List<Pause> pauses) {
    /**
     * A simulation must have the same pauses in the same order, each leaving the same bytes but for
     * the slack. Returns the largest difference in bytes.
     */
    public long assertSimulatedAlike(String flags, String program) {
      return assertPausesMatch(flags, program, this);
    }
  }

  private final Path folder;

  public ReferenceJvm(Path folder) {
    this.folder = folder;
    Path sources = Path.of("src/test/resources/dev/heaplab/hotspot");
    String[] arguments = {
      "--release",
      "17",
      "-d",
      folder.toString(),
      "-sourcepath",
      sources.toString(),
      sources.resolve("Reference.java").toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  /** The workload that a reference program's arguments describe. */
  public static WorkloadSpec workload(String program) {
    String[] words = program.split(" ");
    int[] n = Stream.of(words).skip(1).mapToInt(Integer::parseInt).toArray();
    return switch (words[0]) {
      case "gcbench" -> new GcBench(n[0], n[1], n[2], n[3], n[4]);
      case "cache" -> new Cache(n[0], (long) n[1], n[2], n[3]);
      default -> new Queue(n[0], (long) n[1], n[2], n[3] != 0);
    };
  }

  /** The run with that program's seed, which only {@code cache} has. */
  public static RunConfig runConfig(String program) {
    long seed = program.startsWith("cache") ? Long.parseLong(program.split(" ")[5]) : 1;
    return new RunConfig(Mode.DETERMINISTIC, seed, 1, 1, false, false);
  }

  /** Returns what the program printed. */
  public String run(String flags, String program) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(Path.of(HOME, "bin", "java").toString()));
    command.addAll(
        List.of(
            ("-cp . -XX:+UseSerialGC -XX:-DoEscapeAnalysis " + flags + " Reference " + program)
                .split(" +")));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes());
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  /** The program starts with no filler in the heap. */
  public Log log(String flags, String program) throws IOException, InterruptedException {
    run(
        flags
            + " -Dsettle="
            + SETTLING
            + " -XX:-UseTLAB"
            + " -Xlog:gc,gc+start,gc+heap=debug,gc+promotion:file=gc.log:none:filecount=0",
        program);
    List<Pause> pauses = new ArrayList<>();
    Map<String, Long> used = new HashMap<>();
    List<Long> oldAfterBrackets = new ArrayList<>();
    long firstGrowth = 0;
    long oldBefore = 0;
    String kind = "";
    for (String line : Files.readAllLines(folder.resolve("gc.log"))) {
      Matcher pause = PAUSE.matcher(line);
      Matcher space = SPACE.matcher(line);
      if (pause.find()) {
        kind = pause.group(2).equals("System.gc()") ? "bracket" : pause.group(1).toLowerCase();
      } else if (line.contains("Promotion failed")) {
        kind = "failed";
      } else if (space.find()) {
        used.put(
            space.group(1).replace("object", "the"),
            Long.parseLong(space.group(3), 16) - Long.parseLong(space.group(2), 16));
      } else if (line.contains("Heap After GC")) {
        oldBefore = used.get("the");
        used.clear();
      } else if (line.contains("Heap Before GC")) {
        used.clear();
        oldBefore = -1;
      }
      if (oldBefore >= 0 && used.size() == 3) {
        if (!kind.equals("bracket")) {
          pauses.add(new Pause(kind, used.get("the"), used.get("from")));
        } else {
          firstGrowth = oldAfterBrackets.isEmpty() ? used.get("the") - oldBefore : firstGrowth;
          oldAfterBrackets.add(used.get("the"));
        }
        used.clear();
      }
    }
    return new Log(
        new Baseline(oldAfterBrackets.get(SETTLING), Math.max(0, firstGrowth)), SETTLING, pauses);
  }

  private static long assertPausesMatch(String flags, String program, Log log) {
    try (Simulation heap =
        new Simulation(Heaps.ofFlags("-XX:+UseSerialGC " + flags, log.baseline()))) {
      for (int i = 0; i < log.settling(); i++) {
        Heaps.run(heap, Workload.collection(CollectionKind.FULL), RunConfig.DEFAULTS);
      }
      long slackBytes = log.settling() < SETTLING ? START_UP_FILLER_BYTES : COMPILER_SLACK_BYTES;
      List<Pause> pauses =
          Heaps.records(heap, workload(program), runConfig(program)).stream()
              .map(ReferenceJvm::pause)
              .toList();
      assertThat(pauses)
          .map(Pause::kind)
          .isEqualTo(log.pauses().stream().map(Pause::kind).toList());
      long largest = 0;
      for (int i = 0; i < pauses.size(); i++) {
        Pause real = log.pauses().get(i);
        long old = Math.abs(pauses.get(i).oldBytes() - real.oldBytes());
        long survivors = Math.abs(pauses.get(i).survivorBytes() - real.survivorBytes());
        assertThat(old).as("difference in old after pause %d", i).isLessThanOrEqualTo(slackBytes);
        assertThat(survivors)
            .as("difference in the survivors of pause %d", i)
            .isLessThanOrEqualTo(Math.min(COMPILER_SLACK_BYTES, real.survivorBytes() / 1000));
        largest = Math.max(largest, Math.max(old, survivors));
      }
      return largest;
    }
  }

  private static Pause pause(CollectionRecord record) {
    String kind = record.promotionFailed() ? "failed" : record.kind();
    return new Pause(kind, usedAfter(record, "old"), usedAfter(record, "from"));
  }

  private static long usedAfter(CollectionRecord record, String name) {
    return record.spaces().stream()
        .filter(space -> space.name().equals(name))
        .findFirst()
        .orElseThrow()
        .afterBytes();
  }
}
