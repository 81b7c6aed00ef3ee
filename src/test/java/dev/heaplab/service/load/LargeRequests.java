package dev.heaplab.service.load;

import static dev.heaplab.service.Scripts.script;
import static dev.heaplab.service.Scripts.seeds;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A seeded source of legal requests, written with single quotes. Half are at their largest. */
public final class LargeRequests {
  static final String TIME_LIMIT = "'timeLimitSeconds':20";

  private final Random random;

  public LargeRequests(Random random) {
    this.random = random;
  }

  int upTo(int most) {
    return random.nextBoolean() ? most : random.nextInt(most / 8 + 1, most + 1);
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** The largest nearly fills the chart's budget, and so leaves little for work lists. */
  String heap() {
    return "{'collector':'%s','size':'%sm','cardSize':%s}"
        .formatted(
            oneOf("generational", "concurrent", "g1"),
            oneOf("400", "900", "1400", "1900"),
            oneOf("128", "512", "1024"));
  }

  /** With as long a command line as may be pasted. */
  String heapFromFlags() {
    return "{'jvmFlags':'java -Xmx16m %s -jar app.jar'}"
        .formatted(
            IntStream.range(0, upTo(30_000))
                .mapToObj(i -> "-Dname" + i + "=1")
                .collect(Collectors.joining(" ")));
  }

  /** The fields of a run that keeps much alive. */
  String run() {
    String workload =
        oneOf(
            "{'type':'synthetic','allocateBytes':'%dm','liveBytes':0,'size':{'type':'fixed','mean':16},'lifetime':{'type':'fixed','mean':'600m'}}"
                .formatted(upTo(1000)),
            "{'type':'synthetic','liveBytes':'%dm','size':{'type':'fixed','mean':16},'storesPerMiB':20000,'holderSlots':%d}"
                .formatted(upTo(1700), upTo(1 << 24)),
            "{'type':'cache','slots':%d,'steps':100000000,'payloadBytes':0}"
                .formatted(upTo(20_000_000)),
            "{'type':'queue','capacity':%d,'steps':100000000}".formatted(upTo(10_000_000)),
            "{'type':'shuffle','objects':%d,'steps':100000000}".formatted(upTo(10_000_000)),
            "{'type':'buffers','slots':%d,'steps':100000,'maxBytes':%d}"
                .formatted(upTo(200), upTo(8_000_000)),
            "{'type':'gcbench','stretchDepth':24,'longLivedDepth':23,'maxDepth':22}");
    return "'workload':%s,'verify':%s,'mode':'%s','mutators':%s,%s"
        .formatted(
            workload,
            random.nextBoolean(),
            oneOf("deterministic", "threads"),
            oneOf("1", "1", "16"),
            TIME_LIMIT);
  }

  String longScript() {
    return random.nextBoolean() ? script(0, upTo(1_950_000)) : script(upTo(900_000), 3);
  }

  String sweepOfLargeResults() {
    return "{'heap':{'size':'1m'},'run':{'workload':%s},'vary':{%s}}"
        .formatted(script(upTo(316), upTo(316)), seeds(upTo(30)));
  }

  String sweepOfLongValues() {
    return "{'vary':{'heap.size':['4m'],'run.workload':[%s,%s],%s},'objective':{'minimize':'result.allocatedBytes'}}"
        .formatted(script(upTo(20_000), 0), script(upTo(20_000), 1), seeds(upTo(50)));
  }

  /** Every point breaks every bound, so that its standing is as long as one can be. */
  public String sweepOfManyPoints(int points, int repeats) {
    String bounds =
        IntStream.rangeClosed(1, 16)
            .mapToObj(i -> "{'measure':'result.allocatedBytes','atMost':" + i + "}")
            .collect(Collectors.joining(","));
    return "{'run':{'workload':%s},'vary':{'heap.size':['1m'],%s},'repeats':%d,'objective':{'minimize':'result.promotedBytes','subjectTo':[%s]}}"
        .formatted(script(2, 0), seeds(points), repeats, bounds);
  }

  /** Loads and stores of one location, which have as many outcomes as a check may keep. */
  public String litmus() {
    StringBuilder text = new StringBuilder("C large\n{ [x] = 0; }\n");
    List<String> registers = new ArrayList<>();
    int threads = random.nextInt(6, 9);
    for (int thread = 0; thread < threads; thread++) {
      text.append("P" + thread + " (atomic_int* x) {\n");
      for (int i = 0, pairs = random.nextInt(2, 9); i < pairs; i++) {
        text.append("atomic_store_explicit(x, " + (registers.size() + 1))
            .append(", memory_order_relaxed);\n")
            .append("int r" + i + " = atomic_load_explicit(x, memory_order_relaxed);\n");
        registers.add(thread + ":r" + i + "=0");
      }
      text.append("}\n");
    }
    return text + "exists (" + String.join(" /\\ ", registers) + ")\n";
  }

  String model() {
    return oneOf("sc", "tso", "rc11", "aarch64");
  }
}
