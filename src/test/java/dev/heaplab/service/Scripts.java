package dev.heaplab.service;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The text of large requests, written with single quotes. */
public final class Scripts {
  private Scripts() {}

  /** A workload that allocates so many rooted objects, and then inspects them all so often. */
  public static String script(int allocations, int inspections) {
    return Stream.concat(
            IntStream.range(0, allocations).mapToObj(i -> "{'op':'alloc','id':'a" + i + "'}"),
            Stream.generate(() -> "{'op':'inspect'}").limit(inspections))
        .collect(Collectors.joining(",", "{'type':'script','ops':[", "]}"));
  }

  public static String run(String heapSize, String workload) {
    return "{'heap':{'size':'" + heapSize + "'},'workload':" + workload + "}";
  }

  public static String seeds(int count) {
    return "'run.seed':" + IntStream.range(0, count).boxed().toList();
  }
}
