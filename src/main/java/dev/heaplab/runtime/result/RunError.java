package dev.heaplab.runtime.result;

import dev.heaplab.heap.memory.WorkspaceSpentException;
import dev.heaplab.heap.object.MissingHeaderException;
import dev.heaplab.heap.space.SimulatedOutOfMemoryException;
import dev.heaplab.heap.verify.LostObject;
import dev.heaplab.heap.verify.LostObjectException;
import dev.heaplab.input.InvalidInputException;
import dev.heaplab.input.UnreadableInputException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Why a run ended early. The heap is still usable. */
public record RunError(String kind, String message, @Nullable LostObject lostObject) {
  public static final String CANCELLED = "cancelled";

  /** Rethrows whatever is a fault of HeapLab's, and not a finding or the user's doing. */
  public static RunError of(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    return switch (failure) {
      case CancellationException _ -> new RunError(CANCELLED, "the run was cancelled", null);
      case SimulatedOutOfMemoryException _ -> new RunError("out_of_memory", message, null);
      case UnreadableInputException _ -> new RunError(UnreadableInputException.KIND, message, null);
      case WorkspaceSpentException _ -> new RunError(WorkspaceSpentException.KIND, message, null);
      case InvalidInputException _ -> new RunError("invalid_input", message, null);
      case LostObjectException lost -> new RunError("lost_object", message, lost.lost());
      // A marker overtook the publication of a new object, as weakened orderings allow.
      case MissingHeaderException _ -> new RunError("stale_header", message, null);
      case RuntimeException bug -> throw bug;
      case Error error -> throw error;
      default -> throw new IllegalStateException(failure);
    };
  }
}
