package dev.heaplab.simulation;

import dev.heaplab.collector.SimulatedOutOfMemoryException;
import dev.heaplab.heap.MissingHeaderException;
import dev.heaplab.verify.LostObject;
import dev.heaplab.verify.LostObjectException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Why a run ended early. The heap is still usable. */
public record RunError(String kind, String message, @Nullable LostObject lostObject) {
  public static final String CANCELLED = "cancelled";

  /** Rethrows whatever is a fault of HeapLab's, and not a finding or the user's doing. */
  static RunError of(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    return switch (failure) {
      case CancellationException _ -> new RunError(CANCELLED, "the run was cancelled", null);
      case SimulatedOutOfMemoryException _ -> new RunError("out_of_memory", message, null);
      case InvalidInputException _ -> new RunError("invalid_input", message, null);
      case LostObjectException lost -> new RunError("lost_object", message, lost.lost());
      // A marker overtook the publication of a new object, as weakened orderings allow.
      case MissingHeaderException _ -> new RunError("lost_object", message, null);
      case RuntimeException bug -> throw bug;
      case Error error -> throw error;
      default -> throw new IllegalStateException(failure);
    };
  }
}
