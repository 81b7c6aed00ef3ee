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
    System.out.println("| check | first | median when warm | target |");
    System.out.println("|---|---|---|---|");
    List<HerdFile> files = HerdFile.in("c-litmus.jsonl");
    for (String model : List.of("rc11", "aarch64")) {
      time(
          files.size() + " litmus files, " + model,
          files.stream().map(each -> Checks.source(model, each.source())).toList(),
          2);
    }
    List<CheckRequest> programs =
        HerdProgram.all().stream().map(each -> Checks.litmus("rc11", each.threads())).toList();
    time(programs.size() + " litmus programs, rc11", programs, 3);
    List<String> barriers =
        Checks.CHECKER.scenarios().stream()
            .flatMap(each -> each.barriers().stream())
            .distinct()
            .toList();
    for (String barrier : barriers) {
      time(barrier + ", rc11", List.of(barrier("rc11", barrier, false)), 2);
      time(barrier + ", aarch64", List.of(barrier("aarch64", barrier, false)), 1);
      time(barrier + ", rc11, minimize", List.of(barrier("rc11", barrier, true)), 20);
    }
  }

  private static CheckRequest barrier(String model, String barrier, boolean minimize) {
    return new CheckRequest(model, barrier, null, null, minimize, null);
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
      if (Checks.run(request).verdict().equals(CheckResult.INCONCLUSIVE)) {
        throw new IllegalStateException("the search did not run to its end: " + request);
      }
    }
    return System.nanoTime() - start;
  }
}
