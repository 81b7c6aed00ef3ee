package dev.heaplab.input.hprof;

import dev.heaplab.input.InputBytes;
import dev.heaplab.input.InputFormat;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** HPROF heap dumps. */
public final class HprofFormat implements InputFormat {
  public static final String NAME = "heap_dump";

  /**
   * The size of a dump.
   *
   * @param objects classes included
   * @param objectBytes what they take with HotSpot's default headers
   * @param compactObjectBytes the same with compact headers
   * @param dumps how many the file holds, of which the rest describes the last. Null in a stored
   *     survey from before they were counted, whose sizes also lack virtual threads' stacks.
   */
  public record Survey(
      long objects,
      long objectBytes,
      long compactObjectBytes,
      @Nullable Integer dumps,
      List<String> warnings)
      implements Contents {}

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String noun() {
    return "a heap dump";
  }

  @Override
  public boolean recognises(byte[] head) {
    return InputBytes.startsWith(head, HprofParser.MAGIC);
  }

  @Override
  public Survey describe(InputBytes bytes) throws IOException {
    return DumpSurvey.describe(bytes);
  }

  @Override
  public Class<Survey> contentsType() {
    return Survey.class;
  }
}
