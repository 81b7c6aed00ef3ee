package dev.heaplab.hotspot.log.survey;

import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.read.LogText;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/** Surveys the log of any registered collector. */
public final class LogSurveys {
  private static final Pattern UNIFIED =
      Pattern.compile(
          "GC\\(\\d{1,18}\\) +[A-Z]|\\[gc[a-z, ]{0,40}] |] Using [A-Z]|^Using"
              + " (?:G1|Serial|Parallel)$",
          Pattern.MULTILINE);

  private LogSurveys() {}

  /** Whether some of a text is a GC log, even one that {@link #of} would refuse by name. */
  public static boolean recognises(String text) {
    return UNIFIED.matcher(text).find() || ForeignLogs.isOfAnotherFormat(text);
  }

  /**
   * Reads the stream to its end.
   *
   * @throws UnusableLogException if it is not the log of one JVM that HeapLab can read
   */
  public static LogSurvey of(InputStream log) throws IOException {
    LogText text = new LogText(log);
    Attribution attribution = new Attribution();
    for (LogLine line = text.next(); line != null; line = text.next()) {
      attribution.read(line);
    }
    return attribution.survey(text.lines());
  }
}
