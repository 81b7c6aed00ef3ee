package dev.heaplab.workload.recording;

import static dev.heaplab.runtime.Heaps.KIB;
import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.object.BlockKind;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.Uploads;
import dev.heaplab.input.recording.RecordingSurvey;
import dev.heaplab.input.recording.RecordingSurvey.Bucket;
import dev.heaplab.input.recording.RecordingSurvey.ClassShare;
import dev.heaplab.input.recording.RecordingSurvey.LivePoint;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.g1.log.G1Log;
import dev.heaplab.recorder.format.Fate;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.ObjectClass.Kind;
import dev.heaplab.recorder.format.Store;
import dev.heaplab.recorder.format.Stores;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.RunControl;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.WorkloadContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReplayTest extends WrittenRecordings {
  @ParameterizedTest
  @MethodSource("dev.heaplab.runtime.Heaps#combinations")
  void everyCollectorKeepsJustWhatIsAlive(String collector, BarrierKind barrier)
      throws IOException {
    Random random = new Random(1);
    long[] immortalBytes = {0};
    InputFile file =
        recording(
            out -> {
              out.window(Store.MAX_BLOCKS);
              int watched = 0;
              for (int i = 0; i < 3000; i++) {
                if (i == 30) {
                  out.start();
                }
                int type = random.nextInt(3);
                long size = type == NODE ? 20 : 16 + 4L * random.nextInt(1 << random.nextInt(13));
                Fate fate = i % 2 == 0 ? Fate.AT_ONCE : Fate.values()[random.nextInt(7)];
                immortalBytes[0] += fate == Fate.NEVER ? Format.weight(size, INTERVAL) : 0;
                if (fate != Fate.AT_ONCE && i % 3 == 0) {
                  out.watched(stores(random));
                  watched++;
                }
                out.sample(type, size, fate, (out.clock() | (MIB - 1)) + 1);
                if (i > 30 && watched > 0) {
                  out.stores(random.nextInt(watched), random.nextInt(3), stores(random));
                }
              }
              out.explicitCollection();
              for (int i = 0; i < 300; i++) {
                out.sample(NODE, 20, Fate.AT_ONCE, 0);
              }
            });
    RecordingSurvey survey = file.description().contents(RecordingSurvey.class);

    for (Mode mode : Mode.values()) {
      RunResult result =
          Heaps.succeeded(
              attempt(
                  Heaps.config(collector, barrier, 32 * MIB, 3 * MIB, 512),
                  file,
                  500,
                  new RunConfig(mode, 1, 1, 1, true, false)));

      assertThat(result.counts().get("allocatedBytes"))
          .isCloseTo(survey.allocatedBytes(), withinPercentage(2));
      assertThat(result.counts().get("allocatedObjects"))
          .as("spines take the room of some objects")
          .isCloseTo(survey.objects(), withinPercentage(12));
      assertThat(result.counts().get("verifiedCollections")).isPositive();
      assertThat(result.workload()).containsEntry("explicitCollections", 1L);
      assertThat(reachable.bytes()).isCloseTo(immortalBytes[0], withinPercentage(6));
    }
  }

  private static Stores stores(Random random) {
    Stores stores = new Stores();
    for (int left = random.nextInt(3); left > 0; left--) {
      stores.add(
          Store.of(random.nextInt(Store.MAX_BLOCKS), random.nextInt(128), random.nextInt(8)));
    }
    return stores;
  }

  @Test
  void aStoredYoungValueKeepsItsCardDirtyUntilItIsDropped() throws IOException {
    long[] scanned = new long[2];
    for (int drops = 0; drops < 2; drops++) {
      int second = drops == 0 ? Store.NEAR : Store.DROPS_YOUNG;
      InputFile file =
          recording(
              out -> {
                out.window(Store.MAX_BLOCKS);
                out.watched(new Stores());
                out.sample(REFERENCES, 16 << 10, Fate.NEVER, 0);
                out.start();
                for (int value : List.of(Store.young(0), second)) {
                  Stores stores = new Stores();
                  stores.add(Store.of(1, 0, value));
                  out.stores(0, 0, stores);
                }
                while (out.clock() < 9 * MIB) {
                  out.sample(NODE, 20, Fate.AT_ONCE, 0);
                }
              });
      scanned[drops] =
          replay("-Xmn2560k -XX:GCCardSizeInBytes=128", file, 100).get("cards.scanned");
    }

    // The window is repeated 8 times along the array, and 3 collections follow the first.
    assertThat(scanned[0] - scanned[1]).isEqualTo(8 * 3);
  }

  @ParameterizedTest
  @CsvSource({"3, 8", "4, 16", "9, 16"})
  void onG1ABusyWindowsStoreMovesToOneOtherPlaceAndKeepsItsRepeats(int looks, long cards)
      throws IOException {
    InputFile file =
        recording(
            out -> {
              out.interval(16 << 10);
              out.window(Store.MAX_BLOCKS);
              for (int i = 0; i < 100; i++) {
                out.watched(new Stores());
                out.sample(NODE, 20, Fate.NEVER, 0);
              }
              out.start();
              // So that no cluster has the age of a new value.
              while (out.clock() < 6 * MIB) {
                out.sample(NODE, 20, Fate.AT_ONCE, 0);
              }
              Stores stores = new Stores();
              stores.add(Store.of(1, 0, Store.young(0)));
              for (int look = 0; look < looks; look++) {
                out.stores(50, 0, stores);
              }
            });
    HeapConfig config = Heaps.ofFlags("-XX:+UseG1GC -Xms32m -Xmx32m -Xmn16m");

    assertThat(Heaps.succeeded(attempt(config, file, 0, Heaps.VERIFIED)).counts())
        .containsEntry("cards.dirtied", cards);
  }

  @ParameterizedTest
  @EnumSource(names = {"IN_CHAIN", "IN_LIST"})
  void nepotismEndsWhereItsOwnStructureDoes(Fate fate) throws IOException {
    assertThat(promotedWithBreaks(fate, fate == Fate.IN_LIST)).isLessThan(MIB / 2);
    assertThat(promotedWithBreaks(fate, fate != Fate.IN_LIST)).isGreaterThan(3 * MIB);
  }

  private long promotedWithBreaks(Fate fate, boolean inList) throws IOException {
    InputFile file =
        recording(
            out -> {
              out.start();
              for (int i = 0; out.clock() < 16 * MIB; i++) {
                if (i % 16 == 0 && inList) {
                  out.newList();
                } else if (i % 16 == 0) {
                  out.newChain();
                }
                out.sample(NODE, 20, i % 4 == 0 ? fate : Fate.AT_ONCE, out.clock() + 64 * KIB);
              }
            });
    return replay("-Xmn2m -XX:MaxTenuringThreshold=0", file, 0).get("promotedBytes");
  }

  @Test
  void storesDirtyCardsAtTheAssumedRateAndChangeNoLife() throws IOException {
    InputFile file = nodes(Fate.TIMED, birth -> birth + 6 * MIB);
    Map<String, Long> none = replay("-Xmn2m", file, 0.001);
    Map<String, Long> many = replay("-Xmn2m", file, 1000);

    assertThat(many.get("referenceStores") - none.get("referenceStores"))
        .isCloseTo(2 * 16_000, withinPercentage(1));
    assertThat(many.get("cards.scanned")).isGreaterThan(5 * none.get("cards.scanned"));
    assertThat(many.get("promotedBytes")).isCloseTo(none.get("promotedBytes"), withinPercentage(2));
    assertThat(attempt(Heaps.of(Map.of()), file, 12.5, RunConfig.DEFAULTS).warnings())
        .anyMatch(warning -> warning.endsWith("rest on the assumed storesPerMiB of 12.5"));
  }

  @Test
  void lifeUntilACollectionFollowsEden() throws IOException {
    InputFile file = nodes(Fate.AFTER_COLLECTION, _ -> 0);
    Map<String, Long> counts = replay("-Xmn10m -XX:SurvivorRatio=3", file, 0);
    assertThat(counts).containsEntry("youngCollections", 2L).containsEntry("promotedBytes", 0L);
    assertThat(counts.get("survivorCopiedBytes")).isCloseTo(12 * MIB / 4, withinPercentage(1));
  }

  @Test
  void aStructureThatDiesAstrideTheGenerationsHasItsYoungPartPromoted() throws IOException {
    // Eden holds 8 MiB, so the second collection finds 2 MiB born before a death at 15 MiB.
    String flags = "-Xmn9m -XX:SurvivorRatio=14 -XX:MaxTenuringThreshold=0";
    LongUnaryOperator death = birth -> birth < 15 * MIB ? 15 * MIB : birth;
    long apart = replay(flags, nodes(Fate.TIMED, death), 0).get("promotedBytes");
    long linked = replay(flags, nodes(Fate.WITH_STRUCTURE, death), 0).get("promotedBytes");
    assertThat(apart).isCloseTo(2 * MIB, withinPercentage(3));
    assertThat(linked).isCloseTo(15 * MIB / 4, withinPercentage(3));
  }

  @Test
  void compactHeadersShrinkWhatTheyWouldInAJvm() throws IOException {
    InputFile file = nodes(Fate.AT_ONCE, _ -> 0);
    Map<String, Long> compact = replay("-XX:+UseCompactObjectHeaders", file, 0);
    assertThat(compact.get("allocatedBytes"))
        .isCloseTo(16 * compact.get("allocatedObjects"), withinPercentage(0.01));
    assertThat(compact.get("allocatedObjects")).isCloseTo(16 * MIB / 24, withinPercentage(0.1));
  }

  @Test
  void aLargeArrayKeepsItsKindAndItsSideOfAPowerOfTwo() {
    Shapes shapes = new Shapes(false);
    SampleShapes sampled = new SampleShapes(shapes);
    ObjectClass bytes = new ObjectClass("byte[]", Kind.PRIMITIVE_ARRAY, 0, 1);
    ObjectClass references = new ObjectClass("Object[]", Kind.REFERENCE_ARRAY, 0, 4);
    assertThat(shapes.sizeBytes(sampled.of(bytes, 512 * KIB))).isEqualTo(512 * KIB);
    assertThat(shapes.sizeBytes(sampled.of(bytes, 512 * KIB + 1))).isEqualTo(512 * KIB + 128);
    assertThat(shapes.kind(sampled.storable(sampled.of(bytes, MIB))))
        .isEqualTo(BlockKind.PRIMITIVE_ARRAY);
    assertThat(shapes.slotCount(sampled.of(references, MIB))).isEqualTo((MIB - 16) / 4);
  }

  /**
   * The last recorder of format 1 wrote it, and its release gave these figures. Never replace it.
   */
  @Test
  void aRecordingOfFormat1KeepsItsFiguresAndReplays() throws IOException {
    Path path = Path.of("src/test/resources/dev/heaplab/recordings/version-1-javac.recording");
    InputFile file = Uploads.of(folder, Files.readAllBytes(path));

    RecordingSurvey survey = file.description().contents(RecordingSurvey.class);
    assertThat(
            List.of(
                survey.samples(),
                survey.objects(),
                survey.allocatedBytes(),
                survey.maxLiveBytes(),
                survey.neverDieBytes()))
        .containsExactly(56_210L, 26_869_442L, 982_927_549L, 41_007_048L, 32_093_401L);
    assertThat(survey.warnings()).singleElement().asString().contains("0.8%", "nepotism");
    assertThat(survey.jvm()).isEqualTo(new ObservedJvm(null, 25, null, null));
    assertThat(survey.stores()).isNull();

    // On the JVM, javac has 18 young collections under these flags, and promotes 84 MiB.
    RealRun replay = RealRun.predicted(file, "-XX:+UseSerialGC -Xms512m -Xmx512m -Xmn64m");
    assertThat(replay.youngCollections()).isEqualTo(18);
    assertThat(replay.promotedBytes()).isCloseTo(84 * MIB, withinPercentage(15));
  }

  @Test
  void aHeapThatDoesLittleButCollectIsOutOfMemoryUnlessTheProgramAsksForThat() throws IOException {
    InputFile file =
        recording(
            out -> {
              out.start();
              while (out.clock() < 7060 * KIB) {
                out.sample(NODE, 20, Fate.NEVER, 0);
              }
              for (int i = 0; i < 3000; i++) {
                out.sample(NODE, 20, Fate.AT_ONCE, 0);
              }
              for (int i = 0; i < 25; i++) {
                out.explicitCollection();
              }
            });

    HeapConfig tight =
        Heaps.ofFlags("-XX:+UseSerialGC -Xms8m -Xmx8m -Xmn1600k -XX:SurvivorRatio=1");
    assertThat(attempt(tight, file, 0, RunConfig.DEFAULTS).error().message())
        .contains("20 full collections in a row");
    assertThat(replay("", file, 0)).containsEntry("fullCollections", 25L);
  }

  /** Few clusters lie in each region, where the program has thousands of live objects in each. */
  @Test
  void aPauseThatRunsOutOfRoomFreesNoRegionWithALiveCluster() throws IOException {
    InputFile file =
        recording(
            out -> {
              out.start();
              while (out.clock() < 9 * MIB) {
                out.sample(BYTES, MIB - 64, Fate.NEVER, 0);
              }
              for (int i = 0; out.clock() < 32 * MIB; i++) {
                out.sample(NODE, 20, i % 20 == 0 ? Fate.NEVER : Fate.AT_ONCE, 0);
              }
            });
    // Eden leaves one region free, which is a little too small for what survives.
    String flags =
        "-XX:+UseG1GC -Xshare:off -Xms32m -Xmx32m -Xmn22m -XX:G1ReservePercent=0"
            + " -XX:InitiatingHeapOccupancyPercent=100";
    List<CollectionRecord> pauses = new ArrayList<>();

    try (Simulation heap = new Simulation(Heaps.ofFlags(flags))) {
      Workload replay = new Recording("r", 0.0).prepare(new WorkloadContext(file, 0));
      Heaps.succeeded(heap.run(replay, Heaps.VERIFIED, new RunControl(pauses::add)));
    }

    assertThat(pauses.getFirst().work()).containsEntry(G1Log.FAILED_REGIONS, 22L);
  }

  /** The rule gives a second for each MiB that the last pause left free, or the last full one. */
  @ParameterizedTest
  @CsvSource({"G1, true", "Serial, false"})
  void deadObjectsInOldHastenTheClearingOfSoftReferencesOnG1Alone(String collector, boolean clears)
      throws IOException {
    InputFile file =
        recording(
            out -> {
              for (int i = 0; i < 40 * 256; i++) {
                out.sample(NODE, 20, Fate.TIMED, MIB);
              }
              out.start();
              out.softlyHeld();
              out.sample(BYTES, 100_000, Fate.NEVER, 0);
              out.progress(30_000_000, 0);
              while (out.clock() < 16 * MIB) {
                out.sample(NODE, 20, Fate.AT_ONCE, 0);
              }
            });
    HeapConfig config =
        Heaps.ofFlags(
            "-XX:+Use"
                + collector
                + "GC -Xms64m -Xmx64m -Xmn4m -XX:InitiatingHeapOccupancyPercent=100");

    RunResult result = Heaps.succeeded(attempt(config, file, 0, RunConfig.DEFAULTS));

    assertThat(result.workload().containsKey("clearedSoftBytes")).isEqualTo(clears);
  }

  @Test
  void softReferencesGoBeforeAHeapCountsAsThrashing() throws IOException {
    InputFile file =
        recording(
            out -> {
              out.start();
              // Fills old and nearly all of eden. The empty survivors count as free.
              while (out.clock() < 26 * MIB - 400 * 1024) {
                out.softlyHeld();
                out.sample(NODE, 20, Fate.NEVER, 0);
              }
              while (out.clock() < 64 * MIB) {
                out.sample(NODE, 20, Fate.AT_ONCE, 0);
              }
            });
    HeapConfig config =
        Heaps.ofFlags(
            "-XX:+UseSerialGC -Xms32m -Xmx32m -Xmn9m -XX:SurvivorRatio=1 -XX:MarkSweepDeadRatio=0");

    RunResult result = Heaps.succeeded(attempt(config, file, 0, RunConfig.DEFAULTS));

    assertThat(result.counts().get("fullCollections")).isBetween(10L, 19L);
    assertThat(result.workload()).containsKey("clearedSoftBytes");
  }

  @Test
  void aWarmUpThatLeftTooMuchLiveIsOutOfMemory() throws IOException {
    InputFile file =
        recording(
            out -> {
              out.sample(REFERENCES, 100 * MIB, Fate.NEVER, 0);
              out.start();
            });
    assertThat(attempt(Heaps.of(Map.of()), file, 0, RunConfig.DEFAULTS).error().message())
        .contains("104857600 bytes are live when the recording starts");
  }

  @Test
  void theDescriptionSumsTheSamplesUp() throws IOException {
    RecordingSurvey survey =
        recording(
                out -> {
                  out.sample(BYTES, MIB, Fate.TIMED, 10 * MIB);
                  out.start();
                  out.sample(REFERENCES, 4 * MIB, Fate.NEVER, 0);
                  out.sample(BYTES, 2 * MIB, Fate.TIMED, 12 * MIB);
                  out.sample(BYTES, 10 * MIB, Fate.AT_ONCE, 0);
                })
            .description()
            .contents(RecordingSurvey.class);

    assertThat(survey.allocatedBytes()).isEqualTo(16 * MIB);
    assertThat(survey.maxLiveBytes()).isEqualTo(7 * MIB);
    assertThat(survey.liveSize())
        .startsWith(new LivePoint(0, MIB))
        .contains(new LivePoint(5 * MIB, 5 * MIB), new LivePoint(11 * MIB, 6 * MIB))
        .endsWith(new LivePoint(16 * MIB, 4 * MIB));
    assertThat(survey.sizes()).map(Bucket::upToBytes).containsExactly(2 * MIB, 4 * MIB, 16 * MIB);
    assertThat(survey.lifetimes())
        .containsExactly(new Bucket(64 * KIB, 1, 10 * MIB), new Bucket(8 * MIB, 1, 2 * MIB));
    ClassShare kept = new ClassShare("Object[]", 1, 4 * MIB, 4 * MIB);
    assertThat(survey.allocateMost())
        .containsExactly(new ClassShare("byte[]", 2, 12 * MIB, 0), kept);
    assertThat(survey.surviveMost()).containsExactly(kept);
    assertThat(survey.warnings()).singleElement().asString().contains("only 3 samples");
  }
}
