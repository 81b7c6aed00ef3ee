package dev.heaplab.bench;

import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.PROMOTION_FAILURES;
import static dev.heaplab.heap.stats.Counter.YOUNG_COLLECTIONS;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.serial.ReferenceJvm;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.result.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Heaps that grow, under random flags and programs, against a real JVM of any supported release:
 * {@code -Dreference.jdk=HOME}.
 */
class SizingFuzz {
  private static final int CASES = Integer.getInteger("fuzz.cases", 20);
  private static final Pattern START = Pattern.compile("Pause (Young|Full) \\((.*)\\)$");
  private static final Pattern OLD =
      Pattern.compile("(?:the|object) +space .*\\[0x(\\w+), ?0x(\\w+),");

  /** Young pauses include those that failed. */
  private record Counts(long young, long full) {}

  @ParameterizedTest
  @CsvSource({
    "Serial, -XX:+UseSerialGC",
    "settled Parallel, -XX:-UseSerialGC -XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy",
    "adaptive Parallel, -XX:-UseSerialGC -XX:+UseParallelGC"
  })
  void compare(String name, String collector, @TempDir Path folder) throws Exception {
    assumeFalse(
        release() == 17 && name.startsWith("settled"), "its old never grows, so it thrashes");
    ReferenceJvm jvm = new ReferenceJvm(folder);
    int equal = 0;
    List<Double> errors = new ArrayList<>();
    for (int seed = 0; seed < CASES; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int heapMiB = 24 + random.nextInt(40);
      String flags =
          "%s -XX:ParallelGCThreads=1 -XX:-UseTLAB -Xshare:off -Xms%dm -Xmx%dm -XX:NewRatio=%d -XX:MaxTenuringThreshold=%d"
              .formatted(
                  collector,
                  12 + random.nextInt(12),
                  heapMiB,
                  1 + random.nextInt(3),
                  random.nextBoolean() ? 15 : random.nextInt(15));
      String program = SettledFuzz.program(random, heapMiB * 2 / 3);
      jvm.run(
          flags + " -Xlog:gc=trace,gc+start,gc+heap=debug:file=gc.log:none:filecount=0", program);
      List<String> log = Files.readAllLines(folder.resolve("gc.log"));
      Counts real = counts(log);
      Counts simulated = simulate(flags, program, baselineBytes(log));
      equal += real.equals(simulated) ? 1 : 0;
      errors.add(
          100.0
              * (Math.abs(real.young - simulated.young) + Math.abs(real.full - simulated.full))
              / (real.young + real.full));
      if (!real.equals(simulated)) {
        System.out.println(flags + " " + program + ": " + real + ", simulated " + simulated);
      }
    }
    Figures.row(
        "%s | JDK %d | %d of %d equal | pauses off by %.0f%% at the median, %.0f%% at worst",
        name,
        release(),
        equal,
        CASES,
        Figures.median(errors.stream().mapToDouble(error -> error)),
        Collections.max(errors));
  }

  private static int release() throws IOException {
    return Integer.parseInt(
        Files.readString(Path.of(ReferenceJvm.HOME, "release"))
            .replaceFirst("(?s).*JAVA_VERSION=\"(\\d+).*", "$1"));
  }

  private static Counts counts(List<String> log) {
    Map<String, Long> pauses =
        log.stream()
            .flatMap(line -> START.matcher(line).results())
            .filter(start -> !start.group(2).equals("System.gc()"))
            .collect(Collectors.groupingBy(start -> start.group(1), Collectors.counting()));
    // Up to JDK 21, Serial logs a young pause that it has skipped.
    long skipped = log.stream().filter(line -> line.contains("attempt not safe")).count();
    return new Counts(pauses.getOrDefault("Young", 0L) - skipped, pauses.getOrDefault("Full", 0L));
  }

  /** What old holds after the program's first {@code System.gc()}. */
  private static long baselineBytes(List<String> log) {
    return log.stream()
        .dropWhile(line -> !line.contains("Pause Full"))
        .dropWhile(line -> !line.toLowerCase().contains("heap after gc"))
        .flatMap(line -> OLD.matcher(line).results())
        .mapToLong(old -> Long.parseLong(old.group(2), 16) - Long.parseLong(old.group(1), 16))
        .findFirst()
        .orElseThrow();
  }

  private static Counts simulate(String flags, String program, long baselineBytes)
      throws IOException {
    HeapConfig heap =
        Heaps.of(
            Map.of(
                "jvmFlags",
                flags,
                "jdk",
                release(),
                "baseline",
                Map.of("oldBytes", baselineBytes, "promotedBytes", baselineBytes)));
    RunResult result =
        Heaps.run(heap, ReferenceJvm.workload(program), ReferenceJvm.runConfig(program));
    return new Counts(
        result.count(YOUNG_COLLECTIONS) + result.count(PROMOTION_FAILURES),
        result.count(FULL_COLLECTIONS));
  }
}
