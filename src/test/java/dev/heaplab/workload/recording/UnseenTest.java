package dev.heaplab.workload.recording;

import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.input.InputFile;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.recorder.format.Fate;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.result.RunResult;
import java.io.IOException;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Objects that take their room in bulk. */
class UnseenTest extends WrittenRecordings {
  /** Assumed stores make every cluster object by object, and without them none of these is. */
  @ParameterizedTest
  @ValueSource(strings = {"Serial", "Parallel", "G1"})
  void clustersMadeInBulkSurviveAsThoseMadeOneByOneDo(String collector) throws IOException {
    InputFile file = nodes(Fate.TIMED, birth -> birth + MIB);
    HeapConfig config =
        Heaps.ofFlags("-XX:+Use" + collector + "GC -Xms32m -Xmx32m -Xmn5m -XX:SurvivorRatio=3");

    Map<String, Long> bulk = Heaps.succeeded(attempt(config, file, 0, Heaps.VERIFIED)).counts();
    Map<String, Long> single =
        Heaps.succeeded(attempt(config, file, 0.001, Heaps.VERIFIED)).counts();

    assertThat(bulk.get("referenceStores")).isZero();
    assertThat(bulk.get("youngCollections")).isEqualTo(single.get("youngCollections"));
    assertThat(bulk.get("survivorCopiedBytes"))
        .isGreaterThan(MIB / 2)
        .isCloseTo(single.get("survivorCopiedBytes"), withinPercentage(3));
  }

  /** Lives of many lengths leave survivors in the midst of the dead, which must still parse. */
  @ParameterizedTest
  @ValueSource(strings = {"Serial", "Parallel", "G1"})
  void briefArraysOfAnySizeSurviveForTheirRecordedLives(String collector) throws IOException {
    Random random = new Random(1);
    long[] aliveBytes = {0};
    InputFile file =
        recording(
            out -> {
              out.start();
              while (out.clock() < 16 * MIB) {
                long size = 16 + 8L * random.nextInt(1 << random.nextInt(13));
                long death = (out.clock() + random.nextInt(4 << 20)) & -4096;
                aliveBytes[0] += death > 16 * MIB ? Format.weight(size, INTERVAL) : 0;
                out.sample(random.nextBoolean() ? BYTES : REFERENCES, size, Fate.TIMED, death);
              }
            });
    HeapConfig config = Heaps.ofFlags("-XX:+Use" + collector + "GC -Xms32m -Xmx32m -Xmn5m");

    RunResult result = Heaps.succeeded(attempt(config, file, 0, Heaps.VERIFIED));

    assertThat(result.counts().get("referenceStores")).isZero();
    assertThat(result.counts().get("youngCollections")).isGreaterThan(2);
    assertThat(reachable.bytes()).isCloseTo(aliveBytes[0], withinPercentage(3));
  }

  /** An array that does not fit leaves the end of a region, which then takes all that fits it. */
  @Test
  void theEndsOfRegionsAddNothingToWhatIsAllocated() throws IOException {
    InputFile file =
        recording(
            out -> {
              out.start();
              for (int i = 0; out.clock() < 64 * MIB; i++) {
                out.sample(BYTES, i % 100 == 0 ? 100_000 : 200, Fate.TIMED, out.clock() + MIB / 8);
              }
            });
    HeapConfig config = Heaps.ofFlags("-XX:+UseG1GC -Xms32m -Xmx32m -Xmn16m");

    RunResult result = Heaps.succeeded(attempt(config, file, 0, RunConfig.DEFAULTS));

    assertThat(result.counts().get("allocatedBytes")).isCloseTo(64 * MIB, withinPercentage(1));
    assertThat(result.counts().get("survivorCopiedBytes") / result.counts().get("youngCollections"))
        .isBetween(MIB / 16, MIB / 4);
  }
}
