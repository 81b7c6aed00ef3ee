package dev.heaplab.hotspot.log.survey;

import dev.heaplab.hotspot.log.read.Pause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The heap after each collection, against the bytes allocated, thinned to a bounded number. */
final class Course {
  private final Thinned<LogSurvey.Point> points = new Thinned<>();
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
    collections++;
    points.add(new LogSurvey.Point(allocatedBytes, pause.afterBytes(), pause.survivorBytes()));
  }

  List<LogSurvey.Point> points() {
    return points.items();
  }

  @Nullable Long meanAfterBytes() {
    return collections == 0 ? null : Math.round(afterBytes / (double) collections);
  }

  @Nullable Long meanSurvivorBytes() {
    return survivals == 0 ? null : Math.round(survivorBytes / (double) survivals);
  }
}
