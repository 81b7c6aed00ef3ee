package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.format.Ending;
import dev.heaplab.recorder.format.Fate;
import dev.heaplab.recorder.format.Header;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.RecordingWriter;
import dev.heaplab.recorder.journal.FullCollection;
import dev.heaplab.recorder.journal.Journal;
import dev.heaplab.recorder.journal.Observation;
import dev.heaplab.recorder.journal.Status;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a journal into a recording, in two passes: one to estimate, and one to draw and write. */
public final class Transcriber {
  /** Classes with fewer survivors say too little alone, and share one estimate. */
  private static final int LEAST_SURVIVORS = 32;

  /** With this share of nepotism, a class that has references is taken for the link of a list. */
  private static final double LEAST_SHARE_OF_A_LINK = 0.8;

  private final Status status;
  private final RecordingWriter out;
  private final Collapses collapses;
  private final List<Mortality> mortalities;
  private final NavigableSet<Long> fulls = new TreeSet<>();
  private final Queue<Long> explicitCollections = new ArrayDeque<>();
  private final SplittableRandom random = new SplittableRandom(1);

  /**
   * In a linked list nepotism feeds itself without end. Elsewhere, as with an array and its
   * elements, it ends with the structure, which is taken to last as long as its first member.
   */
  private final boolean hasLinkedList;

  private long chainEnd;
  private boolean started;

  private Transcriber(Journal journal, Journal.Notes notes, Status status, RecordingWriter out)
      throws IOException {
    this.status = status;
    this.out = out;
    collapses = new Collapses(notes.fullCollections());
    notes.fullCollections().forEach(collection -> fulls.add(collection.clock()));
    List<Evidence> all = Stream.generate(Evidence::new).limit(notes.classes().size()).toList();
    journal.forEachSample(
        status.clock(),
        sample -> {
          all.get(sample.classIndex()).add(Sighting.of(sample, fulls));
          collapses.add(sample);
        });
    mortalities = fit(all);
    hasLinkedList =
        IntStream.range(0, all.size())
            .anyMatch(i -> isLink(notes.classes().get(i), mortalities.get(i)));
    for (FullCollection collection : notes.fullCollections()) {
      if (collection.explicit() && collection.clock() >= status.start()) {
        explicitCollections.add(collection.clock());
      }
    }
  }

  /** Writes all of the recording but its magic. The journal's warm-up must have ended. */
  public static void transcribe(Journal journal, int jdk, Ending ending, RecordingWriter out)
      throws IOException {
    Status status = journal.status();
    Journal.Notes notes = journal.notes();
    Transcriber transcriber = new Transcriber(journal, notes, status, out);
    out.header(
        new Header(jdk, ending, status.unsampledBytes(), status.start(), status.lostSamples()));
    for (ObjectClass type : notes.classes()) {
      out.define(type);
    }
    journal.forEachSample(status.clock(), transcriber::write);
    transcriber.advanceTo(status.clock());
    out.end();
  }

  private static List<Mortality> fit(List<Evidence> evidence) {
    Evidence rare = new Evidence();
    evidence.stream().filter(one -> one.survivors() < LEAST_SURVIVORS).forEach(rare::addAll);
    Mortality shared = Mortality.fit(rare);
    return evidence.stream()
        .map(one -> one.survivors() < LEAST_SURVIVORS ? shared : Mortality.fit(one))
        .toList();
  }

  private static boolean isLink(ObjectClass type, Mortality mortality) {
    return (type.slots() > 0 || type.kind() == ObjectClass.Kind.REFERENCE_ARRAY)
        && mortality.shareOfNepotism() >= LEAST_SHARE_OF_A_LINK;
  }

  private void advanceTo(long clock) throws IOException {
    if (!started && clock >= status.start()) {
      started = true;
      out.start();
    }
    while (!explicitCollections.isEmpty() && explicitCollections.element() <= clock) {
      explicitCollections.remove();
      out.explicitCollection();
    }
  }

  private void write(Observation sample) throws IOException {
    advanceTo(sample.birth());
    if (sample.dead() <= status.start()) {
      return;
    }
    if (collapses.took(sample)) {
      write(sample, Fate.WITH_STRUCTURE, collapses.timeOf(sample));
      return;
    }
    Mortality.Death death =
        mortalities.get(sample.classIndex()).draw(Sighting.of(sample, fulls), random);
    Fate fate =
        switch (death.cause()) {
          case AGE -> fate(sample, death.lifetime());
          case COLLECTION -> Fate.AFTER_COLLECTION;
          // Whether the dead hold it is for the replay to find out, under its own settings.
          case NEPOTISM -> Fate.IN_CHAIN;
        };
    if (fate == Fate.IN_CHAIN && !hasLinkedList && sample.birth() >= chainEnd) {
      chainEnd = sample.birth() + death.lifetime();
      out.newChain();
    }
    write(sample, fate, sample.birth() + death.lifetime());
  }

  private Fate fate(Observation sample, long lifetime) {
    if (sample.dead() == Observation.NEVER && lifetime >= status.clock() - sample.birth()) {
      return Fate.NEVER;
    }
    // A life is counted from the start of the sample's own bytes.
    return started && lifetime <= sample.weight() ? Fate.AT_ONCE : Fate.TIMED;
  }

  private void write(Observation sample, Fate fate, long death) throws IOException {
    out.interval(sample.intervalBytes());
    out.sample(sample.classIndex(), sample.sizeBytes(), fate, death - status.start());
  }
}
