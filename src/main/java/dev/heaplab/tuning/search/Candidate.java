package dev.heaplab.tuning.search;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.Plan;
import dev.heaplab.settings.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A setting to try: the present flags, with a collector, sizes and some options in place of theirs.
 *
 * <p>A trial puts these flags after the program's own, where none can be taken back. So each that
 * is dropped here is one that another overrides.
 *
 * @param youngBytes 0 leaves it to the JVM
 * @param options by name
 */
record Candidate(
    Plan plan, long heapBytes, long initialBytes, long youngBytes, Map<String, String> options) {
  private static final Pattern NAME = Pattern.compile("-XX:[+-]?(\\w+).*|(-X\\p{Lower}+).*");
  private static final Pattern HEAP =
      Pattern.compile("-Xm[sx]|(Max|Min|Initial)(HeapSize|RAMPercentage|RAMFraction)|MaxRAM");
  private static final Pattern YOUNG = Pattern.compile("-Xmn|(Max)?NewSize");

  static Candidate fixed(Plan plan, long heapBytes) {
    return new Candidate(plan, heapBytes, heapBytes, 0, Map.of());
  }

  /** The one whose options are these flags, apart from their collector and sizes. */
  static Candidate of(HeapConfig heap, String flags) {
    List<String> all = Stream.of(flags.split(" ")).filter(flag -> !flag.isEmpty()).toList();
    Candidate sized =
        fixed(heap.plan(), heap.layout().heapBytes())
            .withYoung(fixYoung(all) ? Jvms.numbers(heap).getOrDefault(Flag.YOUNG.field(), 0L) : 0);
    Candidate candidate = sized;
    for (String flag : all) {
      candidate = sized.overrides(nameOf(flag)) ? candidate : candidate.with(flag);
    }
    return candidate;
  }

  static String nameOf(String flag) {
    Matcher name = NAME.matcher(flag);
    return name.matches() ? requireNonNullElse(name.group(1), name.group(2)) : flag;
  }

  /** Whether the JVM can no longer be left to size young. */
  static boolean fixYoung(List<String> flags) {
    return flags.stream().anyMatch(flag -> YOUNG.matcher(nameOf(flag)).matches());
  }

  Candidate withYoung(long bytes) {
    return new Candidate(plan, heapBytes, initialBytes, bytes, options);
  }

  Candidate withInitial(long bytes) {
    return new Candidate(plan, heapBytes, bytes, youngBytes, options);
  }

  /** Fixed at that size, with young left open. */
  Candidate withHeap(long bytes) {
    return new Candidate(plan, bytes, bytes, 0, options);
  }

  Candidate with(String option) {
    Map<String, String> more = new TreeMap<>(options);
    more.put(nameOf(option), option);
    return new Candidate(plan, heapBytes, initialBytes, youngBytes, more);
  }

  String flags(List<String> present) {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "-XX:+" + plan.jvmFlag().orElseThrow(),
                "-Xms" + Sizes.spell(initialBytes),
                "-Xmx" + Sizes.spell(heapBytes)));
    if (youngBytes > 0) {
      flags.add("-Xmn" + Sizes.spell(youngBytes));
    }
    present.stream().filter(flag -> !overrides(nameOf(flag))).forEach(flags::add);
    flags.addAll(options.values());
    return String.join(" ", flags);
  }

  private boolean overrides(String name) {
    return HEAP.matcher(name).matches()
        || Jvms.plans().stream().anyMatch(each -> each.jvmFlag().equals(Optional.of(name)))
        || options.containsKey(name)
        || (youngBytes > 0 && (YOUNG.matcher(name).matches() || name.equals("NewRatio")));
  }
}
