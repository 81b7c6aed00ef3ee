package dev.heaplab.workload;

import dev.heaplab.input.InputFile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a workload gets from whoever runs it.
 *
 * @param input the upload that the workload names
 * @param maxInspectedCells how many cells and mark steps a script's result may hold
 */
public record WorkloadContext(@Nullable InputFile input, int maxInspectedCells) {
  public static final WorkloadContext DEFAULTS = new WorkloadContext(null, 100_000);

  public InputFile requireInput() {
    return Objects.requireNonNull(input, "this workload reads an input");
  }
}
