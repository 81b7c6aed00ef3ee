package dev.heaplab.input.gclog;

import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.read.LogText;
import dev.heaplab.input.InputBytes;
import dev.heaplab.input.InputFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** HotSpot's unified log. It also claims the GC logs that it cannot read, to say what they are. */
public final class GcLogFormat implements InputFormat {
  public static final String NAME = "gc_log";

  private static final Pattern UNIFIED =
      Pattern.compile(
          "GC\\(\\d{1,18}\\) +[A-Z]|\\[gc[a-z, ]{0,40}] |] Using [A-Z]|^Using (?:G1|Serial)$",
          Pattern.MULTILINE);

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String noun() {
    return "a GC log";
  }

  @Override
  public boolean recognises(byte[] head) {
    String text = new String(head, StandardCharsets.UTF_8);
    return UNIFIED.matcher(text).find() || ForeignLogs.isOfAnotherFormat(text);
  }

  @Override
  public LogSurvey describe(InputBytes bytes) throws IOException {
    LogText text = new LogText(bytes);
    Attribution attribution = new Attribution();
    for (LogLine line = text.next(); line != null; line = text.next()) {
      attribution.read(line);
    }
    return attribution.survey(text.lines());
  }

  @Override
  public Class<LogSurvey> contentsType() {
    return LogSurvey.class;
  }
}
