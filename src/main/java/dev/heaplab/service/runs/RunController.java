package dev.heaplab.service.runs;

import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Streamed;
import dev.heaplab.service.api.Wait;
import dev.heaplab.service.heaps.Heaps;
import dev.heaplab.service.heaps.NamedHeap;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.queue.Jobs;
import dev.heaplab.service.jobs.web.JobResponses;
import dev.heaplab.service.jobs.web.JobView;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@ServerOnly
@RestController
@RequestMapping("/v1")
class RunController {
  private final Heaps heaps;
  private final NamedHeapRuns namedHeapRuns;
  private final OneOffRuns oneOffRuns;
  private final Jobs jobs;
  private final JobResponses responses;

  RunController(
      Heaps heaps,
      NamedHeapRuns namedHeapRuns,
      OneOffRuns oneOffRuns,
      Jobs jobs,
      JobResponses responses) {
    this.heaps = heaps;
    this.namedHeapRuns = namedHeapRuns;
    this.oneOffRuns = oneOffRuns;
    this.jobs = jobs;
    this.responses = responses;
  }

  @PostMapping("/heaps/{name}/runs")
  CompletableFuture<ResponseEntity<JobView>> run(
      @PathVariable String name, ObjectNode request, Wait wait) {
    NamedHeap heap = heaps.get(name);
    return responses.submitted(
        JobKind.RUN,
        heaps.submit(heap, NewJob.labelled(request, run -> namedHeapRuns.planRun(heap, run))),
        wait);
  }

  @PostMapping("/heaps/{name}/collections")
  CompletableFuture<ResponseEntity<JobView>> collect(
      @PathVariable String name, ObjectNode request, Wait wait) {
    NamedHeap heap = heaps.get(name);
    return responses.submitted(
        JobKind.RUN,
        heaps.submit(
            heap, NewJob.labelled(request, asked -> namedHeapRuns.planCollection(heap, asked))),
        wait);
  }

  @PostMapping("/runs")
  CompletableFuture<ResponseEntity<JobView>> runOnce(ObjectNode request, Wait wait) {
    return responses.submitted(
        JobKind.RUN, jobs.submit(NewJob.labelled(request, oneOffRuns::plan)), wait);
  }

  @GetMapping("/runs")
  Streamed list(
      @RequestParam @Nullable String status, @RequestParam @Nullable String heap, Paging paging) {
    return responses.list(JobKind.RUN, status, heap, paging);
  }

  @GetMapping("/runs/{id}")
  CompletableFuture<JobView> get(@PathVariable String id, Wait wait) {
    return responses.get(JobKind.RUN, id, wait);
  }

  @PostMapping("/runs/{id}/cancel")
  CompletableFuture<JobView> cancel(@PathVariable String id) {
    jobs.cancel(JobKind.RUN, id);
    return responses.cancelled(JobKind.RUN, id);
  }

  @DeleteMapping("/runs/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void delete(@PathVariable String id) {
    jobs.delete(JobKind.RUN, id);
  }
}
