package dev.heaplab.service.logs;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.plan.Plans;
import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.JavaHeap;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.heaps.HeapSettings;
import dev.heaplab.service.heaps.Heaps;
import dev.heaplab.service.inputs.Input;
import dev.heaplab.service.inputs.Inputs;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.queue.Jobs;
import dev.heaplab.service.jobs.store.JobRecords;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import dev.heaplab.tuning.price.GcLog;
import dev.heaplab.tuning.validation.Validation;
import dev.heaplab.tuning.validation.Validator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A finished run beside a GC log. */
@ServerOnly
@RestController
class ValidationController {
  private static final int RECORDS_IN_A_QUERY = 200;
  private static final String LOG = "log";

  private final Jobs jobs;
  private final JobStore store;
  private final JobRecords records;
  private final Inputs inputs;
  private final JavaHeap javaHeap;
  private final Heaps heaps;

  ValidationController(
      Jobs jobs,
      JobStore store,
      JobRecords records,
      Inputs inputs,
      Heaps heaps,
      JavaHeap javaHeap) {
    this.heaps = heaps;
    this.javaHeap = javaHeap;
    this.jobs = jobs;
    this.store = store;
    this.records = records;
    this.inputs = inputs;
  }

  @GetMapping("/v1/runs/{id}/validation")
  ObjectNode validate(@PathVariable String id, @RequestParam @Nullable String log) {
    javaHeap.holdForAnswer();
    Job run = jobs.get(JobKind.RUN, id);
    Input input =
        Optional.ofNullable(log)
            .flatMap(inputs::find)
            .orElseThrow(
                () ->
                    InvalidSettingException.mustBe(
                        LOG, log, "the name of a GC log; upload it with PUT /v1/inputs/{name}"));
    ObjectNode echo = store.echo(id).orElseThrow(() -> Refusal.notFound("run", id));
    JsonNode heap = echo.has("collector") ? namedHeap(run, echo) : echo.path("heap");
    Validator validator =
        new Validator(
            LOG,
            GcLog.of(LOG, input.name(), input.description()),
            Plans.named(heap.path("collector").asString()),
            numbers(heap));
    if (!run.result().has("allocatedBytes") || !run.status().hasEnded()) {
      throw Refusal.conflict(
          "The run " + id + " is " + Spelling.of(run.status()) + ", and has no result to compare");
    }
    String after = null;
    do {
      Page<JsonNode> page = records.page(id, new Paging(RECORDS_IN_A_QUERY, after));
      page.items().forEach(record -> validator.add(Json.restore(record, CollectionRecord.class)));
      after = page.next();
    } while (after != null);
    Validation validation = validator.finish(run.result().get("allocatedBytes").asLong(), false);
    return Json.object().put("run", id).put(LOG, input.name()).setAll(Json.fields(validation));
  }

  /** A run on a named heap echoes only its collector, since the heap may be gone. */
  private JsonNode namedHeap(Job run, ObjectNode echo) {
    return heaps
        .find(echo.path("heap").asString())
        .filter(heap -> heap.id().equals(run.heapId()))
        .map(heap -> HeapSettings.echo(heap.config()))
        .orElseGet(() -> Json.object().set("collector", echo.get("collector")));
  }

  /** Switches are 0 and 1, as in a log. */
  private static Map<String, Long> numbers(JsonNode heap) {
    Map<String, Long> numbers = new HashMap<>();
    heap.forEachEntry(
        (name, value) -> {
          if (value.isBoolean()) {
            numbers.put(name, value.booleanValue() ? 1L : 0L);
          } else if (value.isIntegralNumber()) {
            numbers.put(name, value.longValue());
          }
        });
    return numbers;
  }
}
