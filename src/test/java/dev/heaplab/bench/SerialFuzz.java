package dev.heaplab.bench;

import dev.heaplab.simulation.SerialJvm;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random flags and programs, each compared with a real JVM pause by pause. */
class SerialFuzz {
  private static final int CASES = Integer.getInteger("fuzz.cases", 100);

  static Stream<Arguments> cases() {
    return IntStream.range(0, CASES).mapToObj(Random::new).map(SerialFuzz::draw);
  }

  private static Arguments draw(Random random) {
    random.nextLong();
    int heapMiB = 12 + random.nextInt(28);
    int youngKiB = heapMiB * (100 + random.nextInt(550));
    String flags =
        "-Xms%1$dm -Xmx%1$dm -Xmn%2$dk -XX:SurvivorRatio=%3$d -XX:MaxTenuringThreshold=%4$d -XX:TargetSurvivorRatio=%5$d -XX:MarkSweepDeadRatio=%6$d -XX:GCCardSizeInBytes=%7$d -XX:%8$sUseCompactObjectHeaders"
            .formatted(
                heapMiB,
                youngKiB,
                1 + random.nextInt(10),
                random.nextInt(17),
                random.nextInt(101),
                random.nextInt(15),
                128 << random.nextInt(4),
                random.nextBoolean() ? "+" : "-");
    int liveBytes = heapMiB * (50 + random.nextInt(550)) * 1000;
    int payload = random.nextInt(1 << random.nextInt(13));
    int entries = liveBytes / (payload + 52);
    int steps = 12 * heapMiB * (1_000_000 / (payload + 48));
    int depth = 31 - Integer.numberOfLeadingZeros(liveBytes / 64);
    return Arguments.of(
        flags,
        switch (random.nextInt(3)) {
          case 0 ->
              "gcbench %d %d %d 4 %d"
                  .formatted(depth, depth - 2, random.nextInt(liveBytes / 24), depth - 2);
          case 1 ->
              "cache %d %d %d %d %d"
                  .formatted(entries, steps, payload, 1 + random.nextInt(6), random.nextInt(100));
          default -> "queue %d %d %d %d".formatted(entries, steps, payload, random.nextInt(2));
        });
  }

  @ParameterizedTest
  @MethodSource("cases")
  void matches(String flags, String program, @TempDir Path folder) throws Exception {
    new SerialJvm(folder).log(flags, program).assertSimulatedAlike(flags, program);
  }
}
