package dev.heaplab.service.logs;

import dev.heaplab.hotspot.log.read.Pause;
import dev.heaplab.input.UnreadableInputException;
import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.JavaHeap;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.inputs.Input;
import dev.heaplab.service.inputs.Inputs;
import dev.heaplab.tuning.price.GcLog;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** A log's pauses, which are read from its file for each page. */
@ServerOnly
@RestController
class PauseController {
  private final Inputs inputs;
  private final JavaHeap javaHeap;

  PauseController(Inputs inputs, JavaHeap javaHeap) {
    this.javaHeap = javaHeap;
    this.inputs = inputs;
  }

  @GetMapping("/v1/inputs/{name}/pauses")
  Page<Pause> list(@PathVariable String name, @RequestParam @Nullable String kind, Paging paging) {
    javaHeap.holdForAnswer();
    Input input = inputs.find(name).orElseThrow(() -> Refusal.notFound("input", name));
    GcLog log = GcLog.of("name", name, input.description());
    GcLog.Place after =
        paging.cursor("\\d{1,18}-\\d{1,18}").map(PauseController::place).orElse(null);
    try {
      return paging
          .page(
              log.pauses(inputs.file(input, () -> false), kind, after, paging.limit() + 1),
              entry -> entry.place().line() + "-" + entry.place().offset())
          .map(GcLog.Entry::pause);
    } catch (UnreadableInputException gone) {
      throw Refusal.conflict("There are no pauses to show: " + gone.getMessage());
    }
  }

  private static GcLog.Place place(String cursor) {
    String[] parts = cursor.split("-", -1);
    return new GcLog.Place(Long.parseLong(parts[1]), Long.parseLong(parts[0]));
  }
}
