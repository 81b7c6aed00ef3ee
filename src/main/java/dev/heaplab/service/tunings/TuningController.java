package dev.heaplab.service.tunings;

import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Streamed;
import dev.heaplab.service.api.Wait;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.pool.WorkerPool;
import dev.heaplab.service.jobs.queue.Jobs;
import dev.heaplab.service.jobs.web.JobResponses;
import dev.heaplab.service.jobs.web.JobView;
import dev.heaplab.service.storage.Ids;
import dev.heaplab.tuning.search.Study;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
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
@RequestMapping("/v1/tunings")
class TuningController {
  private final Studies studies;
  private final Jobs jobs;
  private final JobResponses responses;
  private final WorkerPool pool;

  TuningController(Studies studies, Jobs jobs, JobResponses responses, WorkerPool pool) {
    this.studies = studies;
    this.jobs = jobs;
    this.responses = responses;
    this.pool = pool;
  }

  @PostMapping
  CompletableFuture<ResponseEntity<JobView>> submit(ObjectNode body, Wait wait) {
    String id = Ids.next();
    jobs.submit(id, NewJob.labelled(body, this::plan), new LinkedHashMap<>());
    return responses.submitted(JobKind.TUNING, id, wait);
  }

  private NewJob plan(ObjectNode body) {
    Binding.requireSmall("A tuning", body);
    TuningRequest request = Binding.bind(body, TuningRequest.class);
    Studies.Found found = studies.read(request, () -> false);
    Study study = found.study();
    pool.requireCanEverFit("The largest heap that this tuning tries", study.mostOffHeapBytes());
    List<String> warnings =
        Stream.concat(
                study.heap(study.present()).warnings().stream(),
                study.recording().description().contents().warnings().stream())
            .toList();
    return NewJob.selfContained(
        JobKind.TUNING, body, Json.fields(request.completedBy(study)), warnings, found.inputIds());
  }

  @GetMapping
  Streamed list(@RequestParam @Nullable String status, Paging paging) {
    return responses.list(JobKind.TUNING, status, null, paging);
  }

  @GetMapping("/{id}")
  CompletableFuture<JobView> get(@PathVariable String id, Wait wait) {
    return responses.get(JobKind.TUNING, id, wait);
  }

  @PostMapping("/{id}/cancel")
  CompletableFuture<JobView> cancel(@PathVariable String id) {
    jobs.cancel(JobKind.TUNING, id);
    return responses.cancelled(JobKind.TUNING, id);
  }

  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void delete(@PathVariable String id) {
    jobs.delete(JobKind.TUNING, id);
  }
}
