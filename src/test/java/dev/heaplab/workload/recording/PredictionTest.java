package dev.heaplab.workload.recording;

import static dev.heaplab.recorder.RecorderJar.subject;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.input.InputFile;
import dev.heaplab.input.Uploads;
import dev.heaplab.input.recording.RecordingSurvey;
import dev.heaplab.recorder.RecorderJar;
import dev.heaplab.runtime.Heaps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records a program once, and compares its replays with the logs of real JVMs. */
@Tag("slow")
class PredictionTest {
  private static final String HEAP = "-XX:+UseSerialGC -Xms256m -Xmx256m ";

  @TempDir Path directory;
  private RecorderJar recorder;
  private InputFile recording;
  private String program;

  @Test
  void aCache() throws Exception {
    assertThat(record("cache")).isEmpty();
    assertPredicted("-Xmn24m -XX:MaxTenuringThreshold=0");
    assertPredicted("-Xmn96m -XX:SurvivorRatio=2 -XX:MaxTenuringThreshold=1");
  }

  /** By the ages seen while recording, little of it would outlive so large an eden. */
  @Test
  void valuesOfAWeakMap() throws Exception {
    assertThat(record("weak")).singleElement().asString().contains("until the next collection");
    assertPredicted("-Xmn96m");
  }

  /** All of it is promoted once it overflows a survivor space, and otherwise none. */
  @Test
  void aQueueThatIsNotUnlinked() throws Exception {
    assertThat(record("queue")).singleElement().asString().contains("nepotism");
    assertThat(assertPredicted("-Xmn48m -XX:SurvivorRatio=46")).isGreaterThan(48 * Heaps.MIB);
    assertThat(assertPredicted("-Xmn128m -XX:SurvivorRatio=4")).isLessThan(Heaps.MIB);
  }

  /** By their ages alone, most of the pages would be dead by their second collection. */
  @Test
  void smallStructuresThatAreDroppedAtOnce() throws Exception {
    record("books");
    String flags = HEAP + "-Xmn64m -XX:MaxTenuringThreshold=1";
    assertThat(RealRun.predicted(recording, flags).promotedBytes())
        .isCloseTo(
            RealRun.of(recorder, subject(program), flags).promotedBytes(), withinPercentage(35));
  }

  /** Each store puts a young value into a random one of 9,400 cards of 512 bytes. */
  @Test
  void storesIntoOldCells() throws Exception {
    assertThat(record("updates")).isEmpty();
    RecordingSurvey survey = recorder.survey();
    assertThat(survey.stores().oldToYoungMost().getFirst().name()).endsWith("Subject$Cell");
    assertThat(survey.stores().dirtyCardsPerMiB()).isBetween(170.0, 280.0);

    // With no survivor to point at, a card is scanned only if it took one of an eden's 3,277
    // stores.
    String flags = HEAP + "-Xmn16m -XX:MaxTenuringThreshold=0 -XX:GCCardSizeInBytes=";
    for (int cardBytes : List.of(128, 1024)) {
      double cards = 200_000 * 24.0 / cardBytes;
      Map<String, Long> counts = RealRun.counts(recording, flags + cardBytes);
      assertThat((double) counts.get("cards.scanned") / (counts.get("youngCollections") - 1))
          .as("cards of %d bytes", cardBytes)
          .isCloseTo(cards * -Math.expm1(-3277 / cards), withinPercentage(25));
    }
  }

  @Test
  void whatOnlySoftReferencesHoldGivesWay() throws Exception {
    record("soft");

    assertThat(recorder.survey().softlyHeldBytes()).isCloseTo(16 * Heaps.MIB, withinPercentage(10));
    assertThat(RealRun.counts(recording, "-XX:+UseSerialGC -Xms16m -Xmx16m").get("fullCollections"))
        .isPositive();
    assertThat(RealRun.counts(recording, HEAP + "-Xmn16m").get("oldUsedBytes"))
        .isGreaterThan(22 * Heaps.MIB);
  }

  @Test
  void collectionsThatClassMetadataCauses() throws Exception {
    String flag = "-XX:MetaspaceSize=2m";
    recorder = new RecorderJar(directory);
    recorder.record(subject("classes", flag));
    recording = Uploads.of(directory, Files.readAllBytes(recorder.recording()));

    long real = RealRun.of(recorder, subject("classes", flag), HEAP.strip()).fullCollections();

    assertThat(real).isPositive();
    assertThat(RealRun.predicted(recording, HEAP).fullCollections())
        .isPositive()
        .isCloseTo(real, within(1L));
  }

  /** Returns the recording's warnings. */
  private List<String> record(String name) throws Exception {
    program = name;
    recorder = new RecorderJar(directory);
    assertThat(recorder.record(subject(name)).status()).isZero();
    recording = Uploads.of(directory, Files.readAllBytes(recorder.recording()));
    return recording.description().contents().warnings();
  }

  /** Returns the bytes that the JVM promoted. */
  private long assertPredicted(String flags) throws Exception {
    RealRun real = RealRun.of(recorder, subject(program), HEAP + flags);
    RealRun predicted = RealRun.predicted(recording, HEAP + flags);
    assertThat(predicted.youngCollections())
        .as(flags)
        .isCloseTo(real.youngCollections(), within(1 + real.youngCollections() / 25));
    assertThat(predicted.promotedBytes())
        .as(flags)
        .isCloseTo(real.promotedBytes(), within(Math.max(Heaps.MIB, real.promotedBytes() / 7)));
    assertThat(predicted.fullCollections()).as(flags).isEqualTo(real.fullCollections());
    return real.promotedBytes();
  }
}
