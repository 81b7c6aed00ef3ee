package dev.heaplab.bench;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.heaplab.plan.serial.ReferenceJvm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random flags and programs, each compared with a real JVM pause by pause. */
class SettledFuzz {
  private static final int CASES = Integer.getInteger("fuzz.cases", 100);

  private record Case(String flags, String program) {}

  @ParameterizedTest
  @CsvSource({
    "Serial, -XX:+UseSerialGC",
    "Parallel, -XX:-UseSerialGC -XX:+UseParallelGC -XX:ParallelGCThreads=1"
        + " -XX:-UseAdaptiveSizePolicy"
  })
  void compare(String name, String collector, @TempDir Path folder) throws Exception {
    ReferenceJvm jvm = new ReferenceJvm(folder);
    List<Long> differences = new ArrayList<>();
    List<ReferenceJvm.Pause> pauses = new ArrayList<>();
    for (int seed = 0; seed < CASES; seed++) {
      Case drawn = draw(new SplittableRandom(seed), collector);
      ReferenceJvm.Log log = jvm.log(drawn.flags(), drawn.program());
      pauses.addAll(log.pauses());
      differences.add(
          assertDoesNotThrow(
              () -> log.assertSimulatedAlike(drawn.flags(), drawn.program()), drawn.toString()));
    }
    Figures.row(
        "%s | %d of %d | %d bytes | %s",
        name,
        Collections.frequency(differences, 0L),
        CASES,
        Collections.max(differences),
        pauses.stream()
            .collect(Collectors.groupingBy(ReferenceJvm.Pause::kind, Collectors.counting())));
  }

  private static Case draw(SplittableRandom random, String collector) {
    int heapMiB = 16 + random.nextInt(28);
    int initialMiB = random.nextBoolean() ? heapMiB : 14 + random.nextInt(heapMiB - 14);
    int youngKiB = initialMiB * (200 + random.nextInt(450));
    String flags =
        "%9$s -Xshare:off -Xms%10$dm -Xmx%1$dm -Xmn%2$dk -XX:SurvivorRatio=%3$d -XX:MaxTenuringThreshold=%4$d -XX:TargetSurvivorRatio=%5$d -XX:MarkSweepDeadRatio=%6$d -XX:GCCardSizeInBytes=%7$d -XX:%8$sUseCompactObjectHeaders"
            .formatted(
                heapMiB,
                youngKiB,
                1 + random.nextInt(10),
                random.nextInt(17),
                random.nextInt(101),
                random.nextInt(15),
                128 << random.nextInt(4),
                random.nextBoolean() ? "+" : "-",
                collector,
                initialMiB);
    return new Case(flags, program(random, heapMiB - youngKiB / 2048));
  }

  /** One that collects often in a heap of this size, and fits it. */
  static String program(SplittableRandom random, int heapMiB) {
    int liveBytes = heapMiB * (50 + random.nextInt(550)) * 1000;
    int payload = random.nextInt(1 << random.nextInt(13));
    int entries = liveBytes / (payload + 52);
    int steps = 12 * heapMiB * (1_000_000 / (payload + 48));
    int depth = 31 - Integer.numberOfLeadingZeros(liveBytes / 64);
    return switch (random.nextInt(3)) {
      case 0 ->
          "gcbench %d %d %d 4 %d"
              .formatted(depth, depth - 2, random.nextInt(liveBytes / 24), depth - 2);
      case 1 ->
          "cache %d %d %d %d %d"
              .formatted(entries, steps, payload, 1 + random.nextInt(6), random.nextInt(100));
      default -> "queue %d %d %d %d".formatted(entries, steps, payload, random.nextInt(2));
    };
  }
}
