package dev.heaplab.input.gclog;

import dev.heaplab.hotspot.log.survey.LogSurveys;
import dev.heaplab.hotspot.log.survey.UnusableLogException;
import dev.heaplab.input.InputBytes;
import dev.heaplab.input.InputFormat;
import dev.heaplab.input.MalformedInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** HotSpot's unified log. It also claims the GC logs that it cannot read, to say what they are. */
public final class GcLogFormat implements InputFormat {
  public static final String NAME = "gc_log";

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
    return LogSurveys.recognises(new String(head, StandardCharsets.UTF_8));
  }

  @Override
  public LogContents describe(InputBytes bytes) throws IOException {
    try {
      return new LogContents(LogSurveys.of(bytes));
    } catch (UnusableLogException refusal) {
      throw new MalformedInputException(String.valueOf(refusal.getMessage()));
    }
  }

  @Override
  public Class<LogContents> contentsType() {
    return LogContents.class;
  }
}
