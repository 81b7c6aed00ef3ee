package dev.heaplab.service.jobs;

import dev.heaplab.service.api.Json;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A job about to be stored.
 *
 * @param definition the request as it was sent, from which the work is prepared
 * @param echo the request with every default filled in, for responses
 * @param inputIds of every input that it names, which it holds until it has ended
 */
public record NewJob(
    JobKind kind,
    ObjectNode definition,
    ObjectNode echo,
    List<String> warnings,
    @Nullable String heapId,
    @Nullable String heapName,
    Set<String> inputIds,
    @Nullable String label) {
  /** A job that needs no named heap, and can therefore run on any instance. */
  public static NewJob selfContained(
      JobKind kind,
      ObjectNode definition,
      ObjectNode echo,
      List<String> warnings,
      Set<String> inputIds) {
    return new NewJob(kind, definition, echo, warnings, null, null, inputIds, null);
  }

  /** A trial holds no input, since its parent does. */
  public static NewJob trial(ObjectNode definition, List<String> warnings) {
    return selfContained(JobKind.TRIAL, definition, Json.object(), warnings, Set.of());
  }

  /** The job that {@code planner} makes of a request, with the request's label. */
  public static NewJob labelled(ObjectNode request, Function<ObjectNode, NewJob> planner) {
    String label = Labels.takeFrom(request);
    return planner.apply(request).withLabel(label);
  }

  public NewJob withLabel(@Nullable String text) {
    return new NewJob(kind, definition, echo, warnings, heapId, heapName, inputIds, text);
  }
}
