package dev.heaplab.check;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Times the checker in a warm process. Its name keeps it out of the test run. */
class CheckerBench {
  private static final int WARM_UPS = 3;
  private static final int ROUNDS = 5;

  @Test
  void timeEachKindOfCheck() {
    System.out.println("| check, under rc11 | first | median when warm | target |");
    System.out.println("|---|---|---|---|");
    List<CheckRequest> programs =
        HerdProgram.all().stream().map(each -> Checks.litmus("rc11", each.threads())).toList();
    time(programs.size() + " litmus programs", programs, 3);
    for (boolean minimize : List.of(false, true)) {
      for (String barrier : Checks.BARRIERS) {
        CheckRequest request = new CheckRequest("rc11", barrier, null, null, minimize, null);
        time(barrier + (minimize ? ", minimize" : ""), List.of(request), minimize ? 20 : 2);
      }
    }
  }

  private static void time(String name, List<CheckRequest> requests, int targetSeconds) {
    long[] nanos = LongStream.range(0, WARM_UPS + ROUNDS).map(_ -> nanos(requests)).toArray();
    long median = LongStream.of(nanos).skip(WARM_UPS).sorted().toArray()[ROUNDS / 2];
    System.out.printf(
        "| %s | %.0f ms | %.0f ms | %d s |%n", name, nanos[0] / 1e6, median / 1e6, targetSeconds);
  }

  private static long nanos(List<CheckRequest> requests) {
    long start = System.nanoTime();
    for (CheckRequest request : requests) {
      if (!Checks.run(request).verdict().equals(CheckResult.SAFE)) {
        throw new IllegalStateException("the search did not run to its end: " + request);
      }
    }
    return System.nanoTime() - start;
  }
}
