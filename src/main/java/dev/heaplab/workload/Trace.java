package dev.heaplab.workload;

import dev.heaplab.simulation.HeapConfig;
import dev.heaplab.simulation.RunConfig;
import dev.heaplab.simulation.Workload;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Replays an uploaded GarCoSim trace, all its threads in the file's order on one mutator. */
public record Trace(String input) implements WorkloadSpec {
  public Trace(@Nullable String input) {
    this.input = Fields.required("input", input);
  }

  static InputDescription describe(InputBytes bytes) throws IOException {
    TraceParser parser = new TraceParser(bytes);
    long operations = 0;
    long allocations = 0;
    while (parser.next()) {
      operations++;
      allocations += parser.operation() == 'a' ? 1 : 0;
    }
    if (operations == 0) {
      throw new MalformedInputException(
          "line "
              + Math.max(1, parser.line())
              + ": the file ends without an operation, so it is neither a GarCoSim trace nor an"
              + " HPROF heap dump");
    }
    List<String> warnings =
        parser.unknownLines() == 0
            ? List.of()
            : List.of(
                "skipped %d lines with an unknown operation, first at line %d"
                    .formatted(parser.unknownLines(), parser.firstUnknownLine()));
    return new InputDescription(
        InputDescription.Kind.TRACE,
        bytes.isGzip(),
        bytes.position(),
        allocations,
        parser.line(),
        null,
        null,
        warnings);
  }

  @Override
  public Optional<String> inputName() {
    return Optional.of(input);
  }

  @Override
  public void validate(HeapConfig heap, RunConfig run) {
    Fields.requireLoneMutator("trace", run);
  }

  @Override
  public void validate(InputDescription description) {
    description.require(InputDescription.Kind.TRACE, input);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    InputFile file = context.requireInput();
    return mutator -> {
      file.description().warnings().forEach(mutator.report()::warn);
      file.read(
          bytes -> new TraceReplay(mutator, bytes).run(file.description().uncompressedBytes()));
    };
  }
}
