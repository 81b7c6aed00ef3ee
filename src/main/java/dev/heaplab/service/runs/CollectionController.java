package dev.heaplab.service.runs;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.Plans;
import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.JavaHeap;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.api.Streamed;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.queue.Jobs;
import dev.heaplab.service.jobs.store.JobRecords;
import dev.heaplab.service.jobs.store.JobStore;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a run's collections did, one by one. */
@ServerOnly
@RestController
@RequestMapping("/v1/runs/{id}")
class CollectionController {
  private static final int RECORDS_IN_A_QUERY = 200;

  private final Jobs jobs;
  private final JobStore store;
  private final JobRecords records;
  private final JavaHeap heap;

  CollectionController(Jobs jobs, JobStore store, JobRecords records, JavaHeap heap) {
    this.heap = heap;
    this.jobs = jobs;
    this.store = store;
    this.records = records;
  }

  @GetMapping("/collections")
  Streamed list(@PathVariable String id, Paging paging) {
    heap.holdForAnswer();
    return records.stream(jobs.get(JobKind.RUN, id).id(), paging);
  }

  @GetMapping("/gc.log")
  void log(@PathVariable String id, HttpServletResponse response) throws IOException {
    heap.holdForAnswer();
    Page<JsonNode> page =
        records.page(jobs.get(JobKind.RUN, id).id(), new Paging(RECORDS_IN_A_QUERY, null));
    LogFormat log = planOf(id).log();
    response.setContentType("text/plain;charset=UTF-8");
    OutputStream out = response.getOutputStream();
    out.write(log.header().getBytes(StandardCharsets.UTF_8));
    while (true) {
      for (JsonNode record : page.items()) {
        out.write(
            log.format(Json.restore(record, CollectionRecord.class))
                .getBytes(StandardCharsets.UTF_8));
      }
      if (page.next() == null) {
        return;
      }
      page = records.page(id, new Paging(RECORDS_IN_A_QUERY, page.next()));
    }
  }

  /** From the run's echo, since its heap may be gone. */
  private Plan planOf(String id) {
    ObjectNode echo = store.echo(id).orElseThrow(() -> Refusal.notFound("run", id));
    return Plans.named(
        echo.at(echo.has("collector") ? "/collector" : "/heap/collector").asString());
  }
}
