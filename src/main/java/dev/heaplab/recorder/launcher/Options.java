package dev.heaplab.recorder.launcher;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.journal.Orders.Span;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The recorder's own command line. */
record Options(
    Path output,
    Span skip,
    Span stop,
    int intervalBytes,
    boolean stores,
    boolean keepRunning,
    boolean quiet,
    List<String> command) {

  static final String USAGE =
      """
      Usage: java -jar heaplab-recorder.jar -o FILE [OPTIONS] -- COMMAND...

      Runs a Java program, on JDK 17 or later, and records the sizes and lifetimes of its objects,
      and its stores into them. The command is java, or a script that starts it, such as mvn. Of
      several JVMs, the one that allocates most is recorded.

        -o, --output FILE    where the recording goes; only an earlier recording is replaced
        --skip-time TIME     leave out a warm-up of this time (90s, 5m, 1h) ...
        --skip-bytes SIZE    ... or of this much allocation (500m, 20g); what is live then is kept
        --stop-time TIME     end the recording and the program this long after the warm-up ...
        --stop-bytes SIZE    ... or after this much allocation
        --keep-running       leave the program running when the recording stops
        --interval SIZE      mean allocation between samples, 1k to 1m (16k)
        --no-stores          leave the JVM's card table alone, and record no stores
        -q, --quiet          no progress and no summary
        -h, --help           this text
      """;

  private static final int DEFAULT_INTERVAL_BYTES = 16 << 10;
  private static final Pattern AMOUNT = Pattern.compile("(\\d+(?:\\.\\d+)?)([a-z]*)");
  private static final Map<String, Long> MILLIS =
      Map.of("ms", 1L, "", 1000L, "s", 1000L, "m", 60_000L, "h", 3_600_000L);
  private static final Map<String, Long> BYTES =
      Map.of("", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30, "t", 1L << 40);

  static Options parse(List<String> arguments) throws RefusalException {
    Deque<String> rest = new ArrayDeque<>(arguments);
    String output = "";
    Span skip = Span.EVERYTHING;
    Span stop = Span.EVERYTHING;
    long intervalBytes = DEFAULT_INTERVAL_BYTES;
    boolean stores = true;
    boolean keepRunning = false;
    boolean quiet = false;
    while (!rest.isEmpty() && rest.element().startsWith("-")) {
      String[] parts = rest.remove().split("=", 2);
      String name = parts[0];
      if (name.equals("--")) {
        break;
      }
      if (parts.length == 2) {
        rest.push(parts[1]);
      }
      switch (name) {
        case "-o", "--output" -> output = value(name, rest);
        case "--skip-time" -> skip = new Span(skip.bytes(), millis(name, rest));
        case "--skip-bytes" -> skip = new Span(bytes(name, rest), skip.millis());
        case "--stop-time" -> stop = new Span(stop.bytes(), millis(name, rest));
        case "--stop-bytes" -> stop = new Span(bytes(name, rest), stop.millis());
        case "--interval" -> intervalBytes = bytes(name, rest);
        case "--no-stores" -> stores = false;
        case "--keep-running" -> keepRunning = true;
        case "-q", "--quiet" -> quiet = true;
        default -> throw new RefusalException("there is no option " + name + "; see --help");
      }
    }
    if (output.isEmpty()) {
      throw new RefusalException("-o FILE is missing; see --help");
    }
    if (rest.isEmpty()) {
      throw new RefusalException("the program is missing: end with -- java ...; see --help");
    }
    if (intervalBytes < Format.MIN_INTERVAL_BYTES || intervalBytes > Format.MAX_INTERVAL_BYTES) {
      throw new RefusalException("--interval is " + intervalBytes + "; it must be 1k to 1m");
    }
    if (stop.bytes() == 0 || stop.millis() == 0) {
      throw new RefusalException("--stop-time and --stop-bytes must be more than 0");
    }
    boolean skips = !skip.equals(Span.EVERYTHING) && skip.bytes() > 0 && skip.millis() > 0;
    return new Options(
        Path.of(output),
        skips ? skip : Span.NOTHING,
        stop,
        (int) intervalBytes,
        stores,
        keepRunning,
        quiet,
        List.copyOf(rest));
  }

  private static String value(String name, Deque<String> rest) throws RefusalException {
    if (rest.isEmpty() || rest.element().equals("--")) {
      throw new RefusalException(name + " needs a value");
    }
    return rest.remove();
  }

  private static long millis(String name, Deque<String> rest) throws RefusalException {
    return amount(name, value(name, rest), MILLIS, "a time such as 90s, 5m or 1h");
  }

  private static long bytes(String name, Deque<String> rest) throws RefusalException {
    return amount(name, value(name, rest), BYTES, "a size such as 64k, 500m or 20g");
  }

  private static long amount(String name, String text, Map<String, Long> units, String allowed)
      throws RefusalException {
    Matcher matcher = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
    Long unit = matcher.matches() ? units.get(matcher.group(2)) : null;
    if (unit == null) {
      throw new RefusalException(name + " is \"" + text + "\"; it must be " + allowed);
    }
    return Math.min(Span.UNLIMITED - 1, (long) (Double.parseDouble(matcher.group(1)) * unit));
  }
}
