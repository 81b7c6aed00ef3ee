package dev.heaplab.workload.trace;

import dev.heaplab.input.InputFile;
import dev.heaplab.input.garcosim.TraceFormat;
import dev.heaplab.input.garcosim.TraceParser;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Workload;
import dev.heaplab.workload.Fields;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Replays an uploaded GarCoSim trace, all its threads in the file's order on one mutator. */
public record Trace(String input) implements WorkloadSpec {
  public Trace(@Nullable String input) {
    this.input = Fields.required("input", input);
  }

  @Override
  public Optional<NeededInput> neededInput() {
    return Optional.of(new NeededInput(input, TraceFormat.NAME));
  }

  @Override
  public void validate(HeapConfig heap, RunConfig run) {
    Fields.requireLoneMutator("trace", run);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    InputFile file = context.requireInput();
    return mutator -> {
      file.description().contents().warnings().forEach(mutator.report()::warn);
      file.read(
          bytes ->
              MutatorProgram.run(
                  TraceReplay.class,
                  mutator,
                  new TraceSource(
                      bytes, new TraceParser(bytes), file.description().uncompressedBytes())));
    };
  }

  /** Registers this workload. */
  public static final class Type extends WorkloadType {
    public Type() {
      super("trace", "Replays a GarCoSim trace.", new Trace(""));
    }
  }
}
