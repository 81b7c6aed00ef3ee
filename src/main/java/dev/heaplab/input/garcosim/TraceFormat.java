package dev.heaplab.input.garcosim;

import dev.heaplab.input.InputBytes;
import dev.heaplab.input.InputFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** GarCoSim traces. They have no signature, so this format is registered last. */
public final class TraceFormat implements InputFormat {
  public static final String NAME = "trace";

  /** An operation with its first attribute, such as {@code a T0}. */
  private static final Pattern OPERATION =
      Pattern.compile("(?im)^\\uFEFF?[ \\t]{0,80}[-+awcrsx][ \\t]{1,80}[a-z#]-?\\d");

  /** {@code objects} counts the allocations. */
  public record Survey(long objects, long lines, List<String> warnings) implements Contents {}

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String noun() {
    return "a trace";
  }

  @Override
  public boolean recognises(byte[] head) {
    return OPERATION.matcher(new String(head, StandardCharsets.UTF_8)).find();
  }

  @Override
  public Survey describe(InputBytes bytes) throws IOException {
    TraceParser parser = new TraceParser(bytes);
    long operations = 0;
    long allocations = 0;
    while (parser.next()) {
      operations++;
      allocations += parser.operation() == 'a' ? 1 : 0;
    }
    if (operations == 0) {
      throw parser.malformed("the file ends without an operation");
    }
    List<String> warnings =
        parser.unknownLines() == 0
            ? List.of()
            : List.of(
                "skipped %d lines with an unknown operation, first at line %d"
                    .formatted(parser.unknownLines(), parser.firstUnknownLine()));
    return new Survey(allocations, parser.line(), warnings);
  }

  @Override
  public Class<Survey> contentsType() {
    return Survey.class;
  }
}
