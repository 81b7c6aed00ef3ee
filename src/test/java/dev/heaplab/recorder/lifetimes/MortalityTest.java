package dev.heaplab.recorder.lifetimes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.recorder.format.Ending;
import dev.heaplab.recorder.format.Fate;
import dev.heaplab.recorder.format.Header;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.RecordingReader;
import dev.heaplab.recorder.format.RecordingReader.Event;
import dev.heaplab.recorder.format.RecordingWriter;
import dev.heaplab.recorder.journal.FullCollection;
import dev.heaplab.recorder.journal.Observation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lifetimes that are known, seen only through collections, and then estimated. */
class MortalityTest {
  private static final long MIB = 1 << 20;
  private static final long END = 1024 * MIB;

  private final SplittableRandom random = new SplittableRandom(1);
  private final TreeSet<Long> collections = new TreeSet<>();
  private final TreeSet<Long> fulls = new TreeSet<>();

  MortalityTest() {
    for (long at = 0; at < 2 * END; ) {
      at += random.nextInt(4) == 0 ? random.nextLong(2 * MIB, 8 * MIB) : 16 * MIB;
      collections.add(at);
      if (random.nextInt(5) == 0) {
        fulls.add(at);
      }
    }
  }

  /** Midpoints would give 4 MiB or more for the first, and 0 if the unseen died at once. */
  @ParameterizedTest
  @ValueSource(longs = {MIB / 2, 5 * MIB, 16 * MIB, 70 * MIB})
  void theMeanIsFoundHoweverShortLivesAreBesideTheCollections(long mean) {
    List<Observation> samples = observe(birth -> birth + (long) (mean * random.nextExponential()));
    Mortality mortality = fit(samples);
    double drawn =
        samples.stream()
            .mapToLong(s -> mortality.draw(Sighting.of(s, fulls), random).lifetime())
            .average()
            .orElseThrow();
    assertThat(drawn).isCloseTo(mean, withinPercentage(8));
    assertThat(share(Cause.COLLECTION, samples)).isZero();
    assertThat(share(Cause.NEPOTISM, samples)).isZero();
  }

  @Test
  void livesThatEndWithACollectionAreFound() {
    List<Observation> samples =
        observe(birth -> random.nextInt(4) == 0 ? collections.higher(birth) + 1 : birth + MIB);
    assertThat(share(Cause.COLLECTION, samples)).isCloseTo(0.25, within(0.02));
  }

  @Test
  void livesThatOnlyAFullCollectionEndsAreFound() {
    List<Observation> samples =
        observe(birth -> random.nextInt(4) == 0 ? fulls.higher(birth + 20 * MIB) - 1 : birth + MIB);
    assertThat(share(Cause.NEPOTISM, samples)).isCloseTo(0.25, within(0.02));
    assertThat(share(Cause.COLLECTION, samples)).isZero();
  }

  @Test
  void livesAsLongAsEdenAreNotTakenForThem() {
    List<Observation> samples = observe(birth -> birth + 16 * MIB);
    assertThat(share(Cause.COLLECTION, samples)).isZero();
    assertThat(share(Cause.NEPOTISM, samples)).isZero();
  }

  @Test
  void aLinkedListDoesNotMakeAListOfEveryOtherClassWithNepotism() {
    List<Observation> links = observe(birth -> fulls.higher(birth + 20 * MIB) - 1);
    Mortality mixed = fit(observe(birth -> birth + MIB));
    ObjectClass link = new ObjectClass("Link", ObjectClass.Kind.INSTANCE, 2, 20);
    ObjectClass bytes = new ObjectClass("byte[]", ObjectClass.Kind.PRIMITIVE_ARRAY, 0, 1);
    Chains chains =
        new Chains(fulls, List.of(link, bytes, bytes), List.of(fit(links), mixed, mixed));

    // The list holds class 1 throughout. An array holds class 2, just after it has been promoted.
    for (long birth = fulls.first(); birth < END; birth += MIB) {
      chains.add(new Observation(0, 1, 16, 16 << 10, birth, 2, birth, END));
      if (birth - fulls.floor(birth) < 4 * MIB) {
        chains.add(new Observation(0, 2, 16, 16 << 10, birth, 2, birth, END));
      }
    }

    assertThat(List.of(chains.isInList(0), chains.isInList(1), chains.isInList(2)))
        .containsExactly(true, true, false);
  }

  /** Links come for a part of every 1024 steps of 64 KiB, and what they hold at every step. */
  @ParameterizedTest
  @CsvSource({
    "1024, 1, 1, 16384", // a queue
    "1024, 512, 1, 16384", // one whose links are seldom sampled
    "128, 1, 16, 6128" // 16 bursts, each up to 16 MiB after its last link
  })
  void aListEndsWhenItsLinksStopComing(int burstSteps, int distanceSteps, int lists, int heldInList)
      throws IOException {
    Mortality held = fit(observe(birth -> fulls.higher(birth + 20 * MIB) - 1));
    ObjectClass link = new ObjectClass("Link", ObjectClass.Kind.INSTANCE, 2, 20);
    ObjectClass bytes = new ObjectClass("byte[]", ObjectClass.Kind.PRIMITIVE_ARRAY, 0, 1);
    Chains chains = new Chains(fulls, List.of(link, bytes), List.of(held, held));
    List<Observation> samples = new ArrayList<>();
    for (int step = 0; step < 16_384; step++) {
      long birth = step * MIB / 16;
      boolean linked = step % 1024 < burstSteps && step % distanceSteps == 0;
      for (int type = linked ? 0 : 1; type < 2; type++) {
        samples.add(new Observation(0, type, 16, 16 << 10, birth, 2, birth, END));
      }
    }
    samples.forEach(chains::add);

    ByteArrayOutputStream file = new ByteArrayOutputStream();
    RecordingWriter out = new RecordingWriter(file);
    out.header(new Header(25, Ending.EXIT, 0, 0, 0));
    out.start();
    int inList = 0;
    for (Observation sample : samples) {
      inList += chains.place(sample, MIB, out) == Fate.IN_LIST ? sample.classIndex() : 0;
    }
    out.end();

    RecordingReader in = new RecordingReader(new ByteArrayInputStream(file.toByteArray()));
    int begun = 0;
    for (Event event = in.next(); event != Event.END; event = in.next()) {
      begun += event == Event.NEW_LIST ? 1 : 0;
    }
    assertThat(begun).isEqualTo(lists);
    assertThat(inList).isEqualTo(heldInList);
  }

  @Test
  void structuresThatAreDroppedAtOnceAreToldFromSteadyTurnover() {
    long period = 200 * MIB;

    assertThat(bursts(observe(birth -> birth + (long) (period * random.nextExponential()))))
        .isZero();
    assertThat(bursts(observe(birth -> birth + period))).isZero();
    assertThat(bursts(observe(birth -> (birth / period + 1) * period))).isBetween(2L, 5L);
  }

  /** With a live size that never changes, so that only the deaths can tell. */
  private long bursts(List<Observation> samples) {
    List<FullCollection> all =
        fulls.headSet(END).stream().map(at -> new FullCollection(at, MIB)).toList();
    Bursts bursts = new Bursts(all);
    Mortality mortality = fit(samples);
    samples.forEach(sample -> bursts.add(sample, mortality));
    return IntStream.range(1, all.size()).filter(bursts::isShownBy).count();
  }

  private List<Observation> observe(LongUnaryOperator deathByBirth) {
    List<Observation> samples = new ArrayList<>();
    for (long birth = 0; birth < END; birth += 32 << 10) {
      long death = Math.min(collections.last() - 1, deathByBirth.applyAsLong(birth));
      var survived = collections.subSet(birth, false, death, true);
      long alive = survived.isEmpty() ? birth : survived.last();
      samples.add(
          new Observation(
              0, 0, 16, 16 << 10, birth, survived.size(), alive, collections.higher(death)));
    }
    return samples;
  }

  private Mortality fit(List<Observation> samples) {
    Evidence evidence = new Evidence();
    samples.forEach(sample -> evidence.add(Sighting.of(sample, fulls)));
    return Mortality.fit(evidence);
  }

  private double share(Cause cause, List<Observation> samples) {
    Mortality mortality = fit(samples);
    return samples.stream()
            .map(sample -> mortality.draw(Sighting.of(sample, fulls), random).cause())
            .filter(cause::equals)
            .count()
        / (double) samples.size();
  }
}
