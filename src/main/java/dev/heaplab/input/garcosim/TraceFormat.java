package dev.heaplab.input.garcosim;

import dev.heaplab.input.InputBytes;
import dev.heaplab.input.InputFormat;
import java.io.IOException;
import java.util.List;

/**
 * GarCoSim traces. They have no signature, so this format is registered last and takes any text.
 */
public final class TraceFormat implements InputFormat {
  public static final String NAME = "trace";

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
    return true;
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
      throw parser.malformed(
          "the file ends without an operation, so it is not a GarCoSim trace, nor in any other"
              + " format that HeapLab reads");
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
