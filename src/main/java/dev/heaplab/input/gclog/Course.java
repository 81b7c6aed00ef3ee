package dev.heaplab.input.gclog;

import dev.heaplab.hotspot.log.read.Pause;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The heap after each collection, against the bytes allocated, thinned to a bounded number. */
final class Course {
  private static final int MAX_POINTS = 256;

  private final List<LogSurvey.Point> points = new ArrayList<>();
  private long stride = 1;
  private long collections;
  private double afterBytes;
  private long survivals;
  private double survivorBytes;

  void add(long allocatedBytes, Pause pause) {
    afterBytes += (double) pause.afterBytes();
    if (pause.survivorBytes() != null) {
      survivals++;
      survivorBytes += (double) pause.survivorBytes();
    }
    if (collections++ % stride != 0) {
      return;
    }
    if (points.size() == MAX_POINTS) {
      List<LogSurvey.Point> kept =
          IntStream.range(0, MAX_POINTS / 2).mapToObj(i -> points.get(2 * i)).toList();
      points.clear();
      points.addAll(kept);
      stride *= 2;
    }
    points.add(new LogSurvey.Point(allocatedBytes, pause.afterBytes(), pause.survivorBytes()));
  }

  List<LogSurvey.Point> points() {
    return List.copyOf(points);
  }

  @Nullable Long meanAfterBytes() {
    return collections == 0 ? null : Math.round(afterBytes / (double) collections);
  }

  @Nullable Long meanSurvivorBytes() {
    return survivals == 0 ? null : Math.round(survivorBytes / (double) survivals);
  }
}
