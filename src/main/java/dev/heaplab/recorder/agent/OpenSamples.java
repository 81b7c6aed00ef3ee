package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.journal.JournalWriter;
import dev.heaplab.recorder.journal.Observation;
import dev.heaplab.recorder.journal.Orders;
import java.io.IOException;
import java.util.Arrays;

/**
 * The samples not yet found dead, oldest first. A young collection frees nothing in old, so to
 * outlast one proves life only while a sample is young; the others wait for a full collection.
 */
final class OpenSamples {
  private static final int WEAK = 0;
  private static final int NUMBER = 1;
  private static final int WEIGHT = 2;
  private static final int PROOFS = 3;
  private static final int ALIVE = 4;
  private static final int FIELDS = 5;

  /** Weights are estimates, so a survivor space that seems this full may have overflowed. */
  private static final long OVERFLOW_BYTES = Orders.SPACE_BYTES * 7L / 8;

  private final Jni jni;
  private final JournalWriter journal;
  private long[] table = new long[FIELDS << 11];
  private int end;

  /** Samples before this index may be in old. */
  private int firstYoung;

  OpenSamples(Jni jni, JournalWriter journal) {
    this.jni = jni;
    this.journal = journal;
  }

  /** Makes sure that {@link #add} needs no memory. */
  void reserve() {
    if (end == table.length) {
      table = Arrays.copyOf(table, 2 * end);
    }
  }

  void add(long weak, long number, long weight, long birth) {
    table[end + WEAK] = weak;
    table[end + NUMBER] = number;
    table[end + WEIGHT] = weight;
    table[end + PROOFS] = 0;
    table[end + ALIVE] = birth;
    end += FIELDS;
  }

  void lookAfterYoung(long env, long clock) throws IOException {
    look(env, firstYoung, clock);
    while (firstYoung < end && table[firstYoung + PROOFS] > Orders.TENURING_THRESHOLD) {
      firstYoung += FIELDS;
    }
    if (bytesFrom(firstYoung) > OVERFLOW_BYTES) {
      firstYoung = end;
    }
  }

  /** Returns the live bytes. */
  long lookAfterFull(long env, long clock) throws IOException {
    look(env, 0, clock);
    firstYoung = end;
    return bytesFrom(0);
  }

  void closeAll(long env) throws IOException {
    firstYoung = 0;
    for (; end > 0; end -= FIELDS) {
      close(env, end - FIELDS, Observation.NEVER);
    }
  }

  private void close(long env, int at, long dead) throws IOException {
    journal.close(table[at + NUMBER], (int) table[at + PROOFS], table[at + ALIVE], dead);
    jni.deleteWeak(env, table[at + WEAK]);
  }

  private void look(long env, int from, long clock) throws IOException {
    int kept = from;
    int at = from;
    try {
      for (; at < end; at += FIELDS) {
        if (jni.isCleared(env, table[at + WEAK])) {
          close(env, at, clock);
        } else {
          table[at + PROOFS]++;
          table[at + ALIVE] = clock;
          System.arraycopy(table, at, table, kept, FIELDS);
          kept += FIELDS;
        }
      }
    } finally {
      // If the thread's stack ran out half way, no deleted reference may stay in the table.
      System.arraycopy(table, at, table, kept, end - at);
      end -= at - kept;
      firstYoung = Math.min(firstYoung, end);
    }
  }

  private long bytesFrom(int from) {
    long bytes = 0;
    for (int at = from; at < end; at += FIELDS) {
      bytes += table[at + WEIGHT];
    }
    return bytes;
  }
}
