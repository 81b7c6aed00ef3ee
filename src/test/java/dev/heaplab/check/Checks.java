package dev.heaplab.check;

import dev.heaplab.check.Litmus.Operation;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Short ways to write and run checks. */
final class Checks {
  static final Checker CHECKER = new Checker();
  static final Duration AMPLE = Duration.ofMinutes(10);
  static final List<String> MODELS = List.of("sc", "tso", "rc11");
  static final List<String> BARRIERS = List.of("card", "conditional_card", "cell_state");

  private Checks() {}

  static CheckResult run(CheckRequest request) {
    return run(CHECKER, request);
  }

  static CheckResult run(Checker checker, CheckRequest request) {
    return checker.prepare(request).run(AMPLE, _ -> {}, () -> false);
  }

  static CheckRequest litmus(String model, List<List<Operation>> threads) {
    return new CheckRequest(model, null, null, null, false, Litmus.ofThreads(threads, null));
  }

  static CheckRequest source(String model, String source) {
    return new CheckRequest(model, null, null, null, null, Litmus.ofSource(source));
  }

  /** Orderings are written {@code "site=ordering site=ordering"}. */
  static CheckRequest barrier(String model, String barrier, String orderings, String scenario) {
    Map<String, Object> sites = new LinkedHashMap<>();
    if (orderings != null) {
      Arrays.stream(orderings.split(" +"))
          .map(pair -> pair.split("="))
          .forEach(pair -> sites.put(pair[0], pair[1]));
    }
    return new CheckRequest(model, barrier, sites, scenario, null, null);
  }

  static Operation load(String register, String location, Object ordering) {
    return new Operation("load", location, register, null, null, ordering, null);
  }

  static Operation store(String location, long value, Object ordering) {
    return new Operation("store", location, null, null, value, ordering, null);
  }

  static Operation cas(
      String register, String location, long expected, long value, Object success, Object failure) {
    return new Operation("cas", location, register, expected, value, success, failure);
  }

  static Operation fence(Object ordering) {
    return new Operation("fence", null, null, null, null, ordering, null);
  }
}
