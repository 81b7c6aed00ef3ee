package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.format.Ending;
import dev.heaplab.recorder.format.Fate;
import dev.heaplab.recorder.format.Header;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.RecordingWriter;
import dev.heaplab.recorder.journal.Journal;
import dev.heaplab.recorder.journal.Notes;
import dev.heaplab.recorder.journal.Observation;
import dev.heaplab.recorder.journal.Progress;
import dev.heaplab.recorder.journal.Status;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Turns a journal into a recording: it reads the samples to estimate, and again to draw and write.
 */
public final class Transcriber {
  /** Classes with fewer survivors say too little alone, and share one estimate. */
  private static final int LEAST_SURVIVORS = 32;

  private final Status status;
  private final RecordingWriter out;
  private final StoreWriter stores;
  private final BitSet softlyHeld;
  private final Collapses collapses;
  private final Corrections corrections;
  private final List<Mortality> mortalities;
  private final Chains chains;
  private final NavigableSet<Long> fulls = new TreeSet<>();
  private final Queue<Long> explicitCollections = new ArrayDeque<>();
  private final Queue<Progress> progress = new ArrayDeque<>();
  private final SplittableRandom random = new SplittableRandom(1);

  private long correctionEnd;
  private long warmUpMicros;
  private boolean started;

  private Transcriber(
      Journal journal, Notes notes, Status status, RecordingWriter out, StoreWriter stores)
      throws IOException {
    this.status = status;
    this.out = out;
    this.stores = stores;
    softlyHeld = notes.softlyHeld;

    corrections = new Corrections(notes.fullCollections, status.unsampledBytes());
    notes.fullCollections.forEach(collection -> fulls.add(collection.clock()));
    List<Evidence> all = Stream.generate(Evidence::new).limit(notes.classes.size()).toList();
    journal.forEachSample(
        notes,
        status.clock(),
        sample -> {
          all.get(sample.classIndex()).add(Sighting.of(sample, fulls));

          corrections.add(sample);
        });
    corrections.finish();
    mortalities = fit(all);
    Bursts bursts = new Bursts(notes.fullCollections);
    journal.forEachSample(
        notes, status.clock(), sample -> bursts.add(sample, mortalities.get(sample.classIndex())));
    collapses = new Collapses(notes.fullCollections, bursts);
    chains = new Chains(fulls, notes.classes, mortalities);
    journal.forEachSample(
        notes,
        status.clock(),
        sample -> {
          collapses.add(sample);
          if (chains.needsEvidence() && draw(sample).cause() == Cause.NEPOTISM) {
            chains.add(sample);
          }
        });
    notes.explicitCollections.stream()
        .filter(clock -> clock >= status.start())
        .forEach(explicitCollections::add);
    for (Progress note : notes.progress) {
      if (note.clock() <= status.start() && status.start() > 0) {
        warmUpMicros = note.mutatorMicros();
        progress.clear();
      }
      progress.add(note);
    }
  }

  /** Writes all of the recording but its magic. The journal's warm-up must have ended. */
  public static void transcribe(Journal journal, Ending ending, RecordingWriter out)
      throws IOException {
    Status status = journal.status();
    Notes notes = journal.notes();
    out.header(
        new Header(
            notes.identity.jdk(),
            ending,
            status.unsampledBytes(),
            status.start(),
            status.lostSamples()));
    out.jvm(notes.identity.jvm());
    for (ObjectClass type : notes.classes) {
      out.define(type);
    }
    try (StoreWriter stores = new StoreWriter(journal, notes, status, out)) {
      Transcriber transcriber = new Transcriber(journal, notes, status, out, stores);
      journal.forEachSample(notes, status.clock(), transcriber::write);
      transcriber.advanceTo(status.clock());
      stores.writeTotals();
    }
    out.end();
  }

  private static List<Mortality> fit(List<Evidence> evidence) {
    Evidence rare = new Evidence();
    evidence.stream().filter(one -> one.survivors() < LEAST_SURVIVORS).forEach(rare::addAll);
    Mortality shared = Mortality.fit(rare);
    return evidence.parallelStream()
        .map(one -> one.survivors() < LEAST_SURVIVORS ? shared : Mortality.fit(one))
        .toList();
  }

  private void advanceTo(long clock) throws IOException {
    if (clock < status.start()) {
      return;
    }
    if (!started) {
      started = true;
      out.start();
    }
    stores.advanceTo(clock);
    while (!progress.isEmpty() && progress.element().clock() <= clock) {
      Progress note = progress.remove();
      out.progress(note.mutatorMicros() - warmUpMicros, note.metaspaceBytes());
    }
    while (!explicitCollections.isEmpty() && explicitCollections.element() <= clock) {
      explicitCollections.remove();
      out.explicitCollection();
    }
  }

  private Mortality.Death draw(Observation sample) {
    return mortalities.get(sample.classIndex()).draw(Sighting.of(sample, fulls), random);
  }

  private void write(Observation sample) throws IOException {
    advanceTo(sample.birth());
    if (sample.dead() <= status.start()) {
      return;
    }
    if (sample.birth() >= correctionEnd) {
      correctionEnd = corrections.write(out, sample.birth(), status.start());
    }
    Mortality.Death death = draw(sample);
    if (collapses.took(sample) || collapses.took(sample, death.lifetime())) {
      write(sample, Fate.WITH_STRUCTURE, collapses.timeOf(sample));
      return;
    }
    Fate fate =
        switch (death.cause()) {
          case AGE -> fate(sample, death.lifetime());
          case COLLECTION -> Fate.AFTER_COLLECTION;
          // Whether the dead hold it is for the replay to find out, under its own settings.
          case NEPOTISM -> chains.place(sample, death.lifetime(), out);
        };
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
    if (fate != Fate.AT_ONCE) {
      if (softlyHeld.get(Math.toIntExact(sample.number()))) {
        out.softlyHeld();
      }
      stores.announce(sample);
    }
    out.sample(sample.classIndex(), sample.sizeBytes(), fate, death - status.start());
  }
}
