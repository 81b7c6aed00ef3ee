package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.journal.JournalWriter;
import dev.heaplab.recorder.journal.Observation;
import dev.heaplab.recorder.journal.Orders;
import java.io.IOException;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/**
 * The samples not yet found dead, oldest first. A young collection frees nothing in old, so to
 * outlast one proves life only while a sample is young; the others wait for a full collection.
 */
final class OpenSamples {
  /** Hears of each sample when it is first seen alive. */
  interface Survivors {
    void add(long weak, long number, int classIndex, long paddedBytes, long weight, long birth);
  }

  private static final int WEAK = 0;
  private static final int NUMBER = 1;
  private static final int CLASS = 2;
  private static final int PADDED_BYTES = 3;
  private static final int WEIGHT = 4;
  private static final int PROOFS = 5;
  private static final int ALIVE = 6;

  /** Weights are estimates, so a survivor space that seems this full may have overflowed. */
  private static final long OVERFLOW_BYTES = Orders.SPACE_BYTES * 7L / 8;

  private final JournalWriter journal;
  private final @Nullable Survivors survivors;
  private final Table table = new Table(ALIVE + 1);

  /** Samples before this row may be in old. */
  private int firstYoung;

  /** Samples from this number on have not been through {@link #findSoftlyHeld}. */
  private long firstUnwalked;

  OpenSamples(JournalWriter journal, @Nullable Survivors survivors) {
    this.journal = journal;
    this.survivors = survivors;
  }

  void add(long weak, long number, int classIndex, long paddedBytes, long weight, long birth) {
    int row = table.add();
    table.set(row, WEAK, weak);
    table.set(row, NUMBER, number);
    table.set(row, CLASS, classIndex);
    table.set(row, PADDED_BYTES, paddedBytes);
    table.set(row, WEIGHT, weight);
    table.set(row, PROOFS, 0);
    table.set(row, ALIVE, birth);
  }

  void lookAfterYoung(long clock) throws IOException {
    look(firstYoung, clock);
    while (firstYoung < table.size() && table.get(firstYoung, PROOFS) > Orders.TENURING_THRESHOLD) {
      firstYoung++;
    }
    long youngBytes = 0;
    for (int row = firstYoung; row < table.size(); row++) {
      youngBytes += table.get(row, WEIGHT);
    }
    if (youngBytes > OVERFLOW_BYTES) {
      firstYoung = table.size();
    }
  }

  void lookAfterFull(long clock) throws IOException {
    look(0, clock);
    firstYoung = table.size();
  }

  /** Of the samples that {@link #findSoftlyHeld} has not yet looked for. */
  long unwalkedBytes() {
    long bytes = 0;
    for (int row = table.size() - 1; row >= 0 && isUnwalked(row); row--) {
      bytes += table.get(row, WEIGHT);
    }
    return bytes;
  }

  private boolean isUnwalked(int row) {
    return table.get(row, NUMBER) >= firstUnwalked;
  }

  /**
   * Notes which of the new samples only soft references hold, and returns their bytes. A full
   * collection must have come just before, so that none is garbage.
   */
  long findSoftlyHeld() throws IOException {
    int from = table.size();
    while (from > 0 && isUnwalked(from - 1)) {
      from--;
    }
    if (from == table.size() || !Stub.beginWalk()) {
      return 0;
    }
    for (int row = from; row < table.size(); row++) {
      Stub.lookFor(table.get(row, WEAK));
    }
    long softBytes = 0;
    boolean walked = Stub.walkPast(SoftReference.class);
    for (int row = from; walked && row < table.size(); row++) {
      if (table.get(row, PROOFS) > 0 && Stub.wasMissed(table.get(row, WEAK))) {
        journal.noteSoftlyHeld(table.get(row, NUMBER));
        softBytes += table.get(row, WEIGHT);
      }
    }
    Stub.endWalk();
    firstUnwalked = table.get(table.size() - 1, NUMBER) + 1;
    return softBytes;
  }

  void closeAll() throws IOException {
    for (int row = 0; row < table.size(); row++) {
      close(row, Observation.NEVER);
    }
    table.truncate(0);
    firstYoung = 0;
  }

  private void close(int row, long dead) throws IOException {
    journal.close(
        table.get(row, NUMBER), (int) table.get(row, PROOFS), table.get(row, ALIVE), dead);
    Stub.deleteWeak(table.get(row, WEAK));
  }

  private void look(int from, long clock) throws IOException {
    int kept = from;
    for (int row = from; row < table.size(); row++) {
      if (Stub.isCleared(table.get(row, WEAK))) {
        close(row, clock);
      } else {
        prove(row, clock);
        table.move(row, kept++);
      }
    }
    table.truncate(kept);
  }

  private void prove(int row, long clock) {
    if (survivors != null && table.get(row, PROOFS) == 0) {
      survivors.add(
          table.get(row, WEAK),
          table.get(row, NUMBER),
          (int) table.get(row, CLASS),
          table.get(row, PADDED_BYTES),
          table.get(row, WEIGHT),
          table.get(row, ALIVE));
    }
    table.set(row, PROOFS, table.get(row, PROOFS) + 1);
    table.set(row, ALIVE, clock);
  }
}
