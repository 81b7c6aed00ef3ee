package dev.heaplab.hotspot.log.read;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes a JVM's line out of the quotes that a log shipper has put it in: Docker's and journald's
 * JSON, a log viewer's CSV, logfmt. A JVM's GC lines have no quotes of their own, so the field is
 * found by what it holds, whatever it is called and wherever it stands.
 */
final class Envelope {
  private static final Pattern JVM_LINE =
      Pattern.compile(
          "GC\\(\\d{1,18}\\) |\\[(?:info|debug|trace|warning) *]|\\[gc[a-z, ]{0,40}]"
              + " |\\[\\d{1,9}[.,]\\d{3}s]|(?<=\")Using [A-Z]");

  /** What encoders escape in such a line: its arrows, and its line end. */
  private static final Pattern ESCAPE = Pattern.compile("\\\\{1,4}(?:u(00\\p{XDigit}{2})|[nrt]|$)");

  private Envelope() {}

  static String open(String line) {
    if (line.indexOf('"') < 0) {
      return line;
    }
    Matcher found = JVM_LINE.matcher(line);
    if (!found.find()) {
      return line;
    }
    int start = line.lastIndexOf('"', found.start());
    int end = line.indexOf('"', found.start());
    if (start < 0 || end < 0) {
      return line;
    }
    String field = line.substring(start + 1, end);
    return ESCAPE
        .matcher(field)
        .replaceAll(
            escape ->
                escape.group(1) == null
                    ? ""
                    : Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 16))));
  }
}
