package dev.heaplab.service.jobs;

import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.settings.Spelling;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A job's label: a line of the user's own, which has no effect on the work. */
public final class Labels {
  private static final String FIELD = "label";
  private static final int MAX_LENGTH = 200;

  private record Labelled(@Nullable String label) {}

  private Labels() {}

  /** Removes the label from a request, and gives it. A blank one is none. */
  public static @Nullable String takeFrom(ObjectNode request) {
    String label = Binding.bindPart(request, Labelled.class).label();
    request.remove(FIELD);
    if (label == null || label.isBlank()) {
      return null;
    }
    if (label.strip().length() > MAX_LENGTH
        || label.strip().chars().anyMatch(Character::isISOControl)) {
      throw Refusal.badField(
          FIELD,
          "is %s, but must be one line of at most %d characters"
              .formatted(Spelling.show(label), MAX_LENGTH));
    }
    return label.strip();
  }

  /** Whether a request to change a job changes its label, which is all that it can change. */
  public static boolean isChangedBy(ObjectNode change) {
    Binding.requireKnownFields(change, Labelled.class);
    return change.has(FIELD);
  }
}
