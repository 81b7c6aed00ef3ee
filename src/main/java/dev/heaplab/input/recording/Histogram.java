package dev.heaplab.input.recording;

import dev.heaplab.input.recording.RecordingSurvey.Bucket;
import java.util.List;
import java.util.stream.IntStream;

/** Objects and their bytes, by the power of two at or above some figure of theirs. */
final class Histogram {
  private final double[] objects = new double[Long.SIZE];
  private final long[] bytes = new long[Long.SIZE];

  void add(long figure, double objectCount, long weight) {
    int power = Long.SIZE - Long.numberOfLeadingZeros(figure - 1);
    objects[power] += objectCount;
    bytes[power] += weight;
  }

  /** Those that are not empty. */
  List<Bucket> buckets() {
    return IntStream.range(0, Long.SIZE)
        .filter(power -> bytes[power] > 0)
        .mapToObj(power -> new Bucket(1L << power, Math.round(objects[power]), bytes[power]))
        .toList();
  }
}
