package dev.heaplab.runtime;

import static dev.heaplab.settings.InvalidSettingException.requireRange;

import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.plan.HeapConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How to run a workload. With {@code pricing}, its result has predicted times. */
public record RunConfig(
    Mode mode,
    long seed,
    int mutators,
    int markers,
    boolean verify,
    boolean keepRoots,
    @Nullable Pricing pricing) {

  public static final RunConfig DEFAULTS = new RunConfig(Mode.DETERMINISTIC, 1, 1, 1, false, false);

  public RunConfig {
    requireRange("mutators", mutators, 1, HeapLayout.MAX_THREADS_OF_A_KIND);
    requireRange("markers", markers, 1, HeapLayout.MAX_THREADS_OF_A_KIND);
  }

  public RunConfig(
      Mode mode, long seed, int mutators, int markers, boolean verify, boolean keepRoots) {
    this(mode, seed, mutators, markers, verify, keepRoots, null);
  }

  public RunConfig pricedBy(@Nullable Pricing prices) {
    return new RunConfig(mode, seed, mutators, markers, verify, keepRoots, prices);
  }

  /** How many threads can be busy at once, the caller's included. */
  public int threads(HeapConfig heap) {
    if (mode == Mode.DETERMINISTIC) {
      return 1;
    }
    return Math.max(
        heap.pauseThreads(), mutators + (heap.plan().marksConcurrently() ? markers : 0));
  }

  /** As it will really run: where an object could be lost, the verifier must be there to say so. */
  public RunConfig on(HeapConfig heap) {
    boolean atRisk = mode == Mode.THREADS && !heap.orderings().weakened().isEmpty();
    return new RunConfig(mode, seed, mutators, markers, verify || atRisk, keepRoots, pricing);
  }

  /** What a user should know about running like this on that heap. */
  public List<String> warnings(HeapConfig heap) {
    List<String> warnings = new ArrayList<>();
    if (markers > 1 && !heap.plan().marksConcurrently()) {
      warnings.add("markers has no effect: " + heap.plan().title() + " marks only in its pauses");
    }
    List<Site> weakened = heap.orderings().weakened();
    if (!weakened.isEmpty()) {
      String sites = weakened.stream().map(Site::apiName).collect(Collectors.joining(", "));
      warnings.add(
          "orderings are weakened at %s, but %s; POST /v1/checks tells whether they are safe"
              .formatted(sites, whyUnseen(heap, weakened)));
    }
    return warnings;
  }

  private String whyUnseen(HeapConfig heap, List<Site> weakened) {
    if (mode == Mode.DETERMINISTIC) {
      return "they have no effect in deterministic mode";
    }
    boolean copiersRace =
        heap.pauseThreads() > 1 && weakened.stream().anyMatch(Site.FORWARDING::contains);
    if (!heap.plan().marksConcurrently() && !copiersRace) {
      return heap.plan().title() + " never runs beside the mutators";
    }
    boolean x86 = List.of("amd64", "x86_64").contains(System.getProperty("os.arch"));
    if (x86 && !weakened.contains(Site.BARRIER_FENCE) && !weakened.contains(Site.MARKER_FENCE)) {
      return "this x86 host orders those accesses anyway";
    }
    return "real hardware shows such a bug seldom or never, so a run that passes proves nothing";
  }
}
