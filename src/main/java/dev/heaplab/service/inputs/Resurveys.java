package dev.heaplab.service.inputs;

import dev.heaplab.input.InputDescription;
import dev.heaplab.input.InputFormats;
import dev.heaplab.input.UnreadableInputException;
import dev.heaplab.service.ServerOnly;
import jakarta.annotation.PostConstruct;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Reads again, as the server starts, the inputs that an earlier release described too little. */
@ServerOnly
@Component
final class Resurveys {
  private static final Logger LOG = LoggerFactory.getLogger(Resurveys.class);

  private final InputStore store;
  private final Inputs inputs;

  Resurveys(InputStore store, Inputs inputs) {
    this.store = store;
    this.inputs = inputs;
  }

  @PostConstruct
  void resurvey() {
    store.outdated().forEach(name -> store.find(name).ifPresent(this::resurvey));
  }

  /** A file that today's reader refuses keeps the description that it has. */
  private void resurvey(Input input) {
    try {
      InputDescription fresh =
          InputFormats.describe(inputs.file(input, () -> false).path(), Long.MAX_VALUE);
      if (fresh.format().equals(input.description().format())) {
        store.describe(input, fresh);
      }
    } catch (IOException | UnreadableInputException failure) {
      LOG.warn(
          "The input {} keeps its earlier description: {}", input.name(), failure.getMessage());
    }
  }
}
