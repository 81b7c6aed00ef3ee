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
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Turns a journal into a recording, in two passes: one to estimate, and one to draw and write. */
public final class Transcriber {
  /** Classes with fewer survivors say too little alone, and share one estimate. */
  private static final int LEAST_SURVIVORS = 32;

  private final Status status;
  private final RecordingWriter out;
  private final Collapses collapses;
  private final List<Mortality> mortalities;
  private final Queue<Long> explicitCollections = new ArrayDeque<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private boolean started;

  private Transcriber(Journal journal, Journal.Notes notes, Status status, RecordingWriter out)
      throws IOException {
    this.status = status;
    this.out = out;
    collapses = new Collapses(notes.fullCollections());
    List<Evidence> evidence = Stream.generate(Evidence::new).limit(notes.classes().size()).toList();
    journal.forEachSample(
        status.clock(),
        sample -> {
          evidence.get(sample.classIndex()).add(sample);
          collapses.add(sample);
        });
    mortalities = fit(evidence);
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
    Mortality mortality = mortalities.get(sample.classIndex());
    long least = sample.alive() - sample.birth();
    long most = sample.dead() - sample.birth();
    if (collapses.took(sample)) {
      write(sample, Fate.WITH_STRUCTURE, collapses.timeOf(sample));
    } else if (sample.proofs() == 1 && mortality.drawAfterCollection(least, most, random)) {
      write(sample, Fate.AFTER_COLLECTION, 0);
    } else {
      long lifetime = mortality.drawLifetime(least, most, random);
      write(sample, fate(sample, lifetime), sample.birth() + lifetime);
    }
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
