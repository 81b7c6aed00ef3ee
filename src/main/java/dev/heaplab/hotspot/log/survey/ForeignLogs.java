package dev.heaplab.hotspot.log.survey;

import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.hotspot.log.read.LogLine;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The GC logs that HeapLab does not read, so that each is refused by name. */
final class ForeignLogs {
  /** {@code messages} begin lines that only this collector writes, for logs without their head. */
  private record Other(String name, String using, List<String> messages) {}

  private static final List<Other> COLLECTORS =
      List.of(
          new Other(
              "CMS (Concurrent Mark Sweep)",
              "Concurrent Mark Sweep",
              List.of("ParNew: ", "CMS: ", "Concurrent Sweep", "Concurrent Abortable Preclean")),
          new Other(
              "ZGC",
              "The Z Garbage Collector",
              List.of(
                  "Pause Mark Start",
                  "Pause Mark End",
                  "Pause Relocate Start",
                  "Garbage Collection (",
                  "Major Collection (",
                  "Minor Collection (",
                  "Y: ",
                  "y: ",
                  "O: ")),
          new Other(
              "Shenandoah",
              "Shenandoah",
              List.of("Pause Init ", "Pause Final ", "Pause Degenerated", "Concurrent reset")),
          new Other("Epsilon", "Epsilon", List.of()));

  private static final Pattern JDK_8 =
      Pattern.compile(
          "\\[(?:Full )?GC ?(?:\\(|\\[|pause |--|\\d+K->|concurrent-)|^CommandLine flags: -XX",
          Pattern.MULTILINE);
  private static final String OPEN_J9 = "<verbosegc";

  private ForeignLogs() {}

  static boolean isOfAnotherFormat(String text) {
    return text.contains(OPEN_J9) || JDK_8.matcher(text).find();
  }

  /** For a line that comes before any of a unified log. */
  static void refuseOtherFormats(LogLine line) throws UnusableLogException {
    if (line.text().contains(OPEN_J9)) {
      throw refusal(line, "OpenJ9", "on HotSpot, ");
    }
    if (line.text().contains("GC") && JDK_8.matcher(line.text()).find()) {
      throw refusal(line, "JDK 8 or earlier", "on JDK 11 or later, ");
    }
  }

  static void refuseOtherCollectors(LogLine line) throws UnusableLogException {
    for (Other other : COLLECTORS) {
      if (line.hasId() ? beginsAny(line, other.messages) : announces(line, other)) {
        throw refusal(line, other.name, "");
      }
    }
  }

  private static boolean beginsAny(LogLine line, List<String> messages) {
    for (String message : messages) {
      if (line.begins(message)) {
        return true;
      }
    }
    return false;
  }

  private static boolean announces(LogLine line, Other other) {
    return (line.begins("Using ") && line.says("Using " + other.using))
        || (line.begins("Initializing ") && line.says("Initializing " + other.using));
  }

  private static UnusableLogException refusal(LogLine line, String writer, String where) {
    return new UnusableLogException(
        "line %d shows a GC log of %s, and HeapLab reads the unified logs of %s. Run the program %swith %s, and -Xlog:gc*:file=gc.log"
            .formatted(
                line.number(),
                writer,
                Dialects.all().stream()
                    .map(Dialect::collectorName)
                    .collect(Collectors.joining(", ")),
                where,
                Dialects.all().stream()
                    .map(each -> "-XX:+" + each.jvmFlag())
                    .collect(Collectors.joining(" or "))));
  }
}
