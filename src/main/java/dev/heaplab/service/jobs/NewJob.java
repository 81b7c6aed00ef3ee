package dev.heaplab.service.jobs;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A job about to be stored.
 *
 * @param definition the request as it was sent, from which the work is prepared
 * @param echo the request with every default filled in, for responses
 */
public record NewJob(
    JobKind kind,
    ObjectNode definition,
    ObjectNode echo,
    List<String> warnings,
    @Nullable String heapId,
    @Nullable String heapName,
    @Nullable String inputName,
    @Nullable String label) {
  /** A job that needs no named heap, and can therefore run on any instance. */
  public static NewJob selfContained(
      JobKind kind,
      ObjectNode definition,
      ObjectNode echo,
      List<String> warnings,
      @Nullable String inputName) {
    return new NewJob(kind, definition, echo, warnings, null, null, inputName, null);
  }

  /** The job that {@code planner} makes of a request, with the request's label. */
  public static NewJob labelled(ObjectNode request, Function<ObjectNode, NewJob> planner) {
    String label = Labels.takeFrom(request);
    return planner.apply(request).withLabel(label);
  }

  public NewJob withLabel(@Nullable String text) {
    return new NewJob(kind, definition, echo, warnings, heapId, heapName, inputName, text);
  }
}
