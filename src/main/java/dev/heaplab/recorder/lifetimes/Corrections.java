package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.RecordingWriter;
import dev.heaplab.recorder.journal.FullCollection;
import dev.heaplab.recorder.journal.Observation;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes the sampling error out of the live size. Each full collection measures it exactly, and the
 * small samples that were born since the one before, and survive it, are scaled to make up the
 * difference. In a tight heap, an error of 3% in the live size can double the collections.
 */
final class Corrections {
  /** Beyond this, the difference is left to the collections that follow. */
  private static final double MOST_FACTOR = 1.5;

  private final List<FullCollection> fulls;
  private final long[] times;
  private final int[] factors;

  /** By the collection that is the first not to find them, the corrected bytes that die. */
  private final double[] dying;

  /** The same for the open cohort's small samples, which are not yet corrected. */
  private final Map<Integer, Long> cohort = new HashMap<>();

  private int next;
  private double liveBytes;

  Corrections(List<FullCollection> fulls, long unsampledBytes) {
    this.fulls = fulls;
    times = fulls.stream().mapToLong(FullCollection::clock).toArray();
    factors = new int[times.length];
    dying = new double[times.length + 1];
    liveBytes = (double) unsampledBytes;
  }

  /** Every sample must come here, in order of birth, and then {@link #finish}. */
  void add(Observation sample) {
    closeCohortsUpTo(sample.birth());
    int death = firstFrom(sample.dead());
    if (death > next) {
      if (Format.isSmall(sample.sizeBytes())) {
        cohort.merge(death, sample.weight(), Long::sum);
      } else {
        liveBytes += (double) sample.weight();
        dying[death] += (double) sample.weight();
      }
    }
  }

  void finish() {
    closeCohortsUpTo(Long.MAX_VALUE);
  }

  private void closeCohortsUpTo(long clock) {
    for (; next < times.length && times[next] <= clock; next++) {
      liveBytes -= dying[next];
      double bytes = (double) cohort.values().stream().mapToLong(Long::longValue).sum();
      double wanted = bytes == 0 ? 1 : ((double) fulls.get(next).liveBytes() - liveBytes) / bytes;
      double factor = Math.max(1 / MOST_FACTOR, Math.min(MOST_FACTOR, wanted));
      factors[next] = (int) Math.round(factor * Format.UNIT_FACTOR);
      cohort.forEach((death, weight) -> dying[death] += factor * (double) weight);
      cohort.clear();
      liveBytes += factor * bytes;
    }
  }

  /** The first collection at or after a time. */
  private int firstFrom(long clock) {
    int found = Arrays.binarySearch(times, clock);
    int index = found < 0 ? -found - 1 : found;
    while (index > 0 && times[index - 1] == clock) {
      index--;
    }
    return index;
  }

  /** Writes the correction for the samples born from now on, and returns until when it holds. */
  long write(RecordingWriter out, long birth, long start) throws IOException {
    int index = firstFrom(birth + 1);
    if (index == times.length) {
      out.correct(0, Format.UNIT_FACTOR);
      return Long.MAX_VALUE;
    }
    out.correct(Math.max(0, times[index] - start), factors[index]);
    return times[index];
  }
}
