package dev.heaplab.service.sweeps;

import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.JavaHeap;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Streamed;
import dev.heaplab.service.api.Wait;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.Labels;
import dev.heaplab.service.jobs.queue.Jobs;
import dev.heaplab.service.jobs.web.JobResponses;
import dev.heaplab.service.jobs.web.JobView;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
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
@RequestMapping("/v1/sweeps")
class SweepController {
  private final Sweeps sweeps;
  private final Jobs jobs;
  private final JavaHeap memory;
  private final JobResponses responses;

  SweepController(Sweeps sweeps, Jobs jobs, JavaHeap memory, JobResponses responses) {
    this.sweeps = sweeps;
    this.jobs = jobs;
    this.memory = memory;
    this.responses = responses;
  }

  @PostMapping
  CompletableFuture<ResponseEntity<JobView>> submit(ObjectNode request, Wait wait) {
    String label = Labels.takeFrom(request);
    Sweeps.Expansion expansion = sweeps.expand(request);
    jobs.submit(expansion.id(), expansion.sweep().withLabel(label), expansion.trials());
    return responses.submitted(JobKind.SWEEP, expansion.id(), wait);
  }

  @GetMapping
  Streamed list(
      @RequestParam @Nullable String status, @RequestParam @Nullable String heap, Paging paging) {
    return responses.list(JobKind.SWEEP, status, heap, paging);
  }

  @GetMapping("/{id}")
  CompletableFuture<JobView> get(@PathVariable String id, Wait wait) {
    return responses.get(JobKind.SWEEP, id, wait);
  }

  @GetMapping("/{id}/points")
  Streamed points(@PathVariable String id, Paging paging) {
    return pointsOf(id).page(paging);
  }

  @GetMapping("/{id}/points.csv")
  void csv(@PathVariable String id, HttpServletResponse response) throws IOException {
    Points points = pointsOf(id);
    response.setContentType("text/csv;charset=UTF-8");
    response.setHeader(
        HttpHeaders.CONTENT_DISPOSITION,
        ContentDisposition.attachment().filename("sweep-" + id + ".csv").build().toString());
    PointsCsv.write(
        points, new OutputStreamWriter(response.getOutputStream(), StandardCharsets.UTF_8));
  }

  @PostMapping("/{id}/cancel")
  CompletableFuture<JobView> cancel(@PathVariable String id) {
    jobs.cancel(JobKind.SWEEP, id);

    return responses.cancelled(JobKind.SWEEP, id);
  }

  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void delete(@PathVariable String id) {
    jobs.delete(JobKind.SWEEP, id);
  }

  private Points pointsOf(String id) {
    Job sweep = jobs.get(JobKind.SWEEP, id);
    memory.holdForAnswer();
    return sweeps.pointsToShow(sweep);
  }
}
