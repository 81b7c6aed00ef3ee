package dev.heaplab.hotspot.log.survey;

import dev.heaplab.hotspot.log.survey.LogSurvey.Observation;
import java.util.Arrays;

/** Pauses of one type, added up. */
public final class ObservationSum {
  private final double[] bytes;
  private double millis;
  private double spanBytes;
  private long count;

  public ObservationSum(int amounts) {
    bytes = new double[amounts];
  }

  public void add(Observation pause) {
    count++;
    millis += pause.millis();
    spanBytes += (double) pause.spanBytes();
    Arrays.setAll(bytes, i -> bytes[i] + (double) pause.bytes().get(i));
  }

  public long count() {
    return count;
  }

  public Observation mean() {
    double pauses = (double) count;
    return new Observation(
        millis / pauses,
        Math.round(spanBytes / pauses),
        Arrays.stream(bytes).mapToObj(sum -> Math.round(sum / pauses)).toList());
  }
}
