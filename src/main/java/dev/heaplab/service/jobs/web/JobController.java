package dev.heaplab.service.jobs.web;

import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.Streamed;
import dev.heaplab.service.api.Wait;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.Part;
import dev.heaplab.service.jobs.queue.Jobs;
import dev.heaplab.service.jobs.store.Documents;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.HandlerMapping;
import tools.jackson.databind.node.ObjectNode;

/** The routes that are the same for every kind of job. */
@ServerOnly
@RestController
@RequestMapping({"/v1/runs/{id}", "/v1/sweeps/{id}", "/v1/tunings/{id}", "/v1/checks/{id}"})
class JobController {
  private final Jobs jobs;
  private final Documents documents;
  private final JobResponses responses;

  JobController(Jobs jobs, Documents documents, JobResponses responses) {
    this.jobs = jobs;
    this.documents = documents;
    this.responses = responses;
  }

  @GetMapping("/request")
  Streamed request(@PathVariable String id, HttpServletRequest http) {
    return documents.streamed(jobs.get(kindOf(http), id), Part.DEFINITION);
  }

  @PatchMapping
  CompletableFuture<JobView> change(
      @PathVariable String id, ObjectNode change, HttpServletRequest http) {
    JobKind kind = kindOf(http);
    jobs.change(kind, id, change);
    return responses.get(kind, id, new Wait(Duration.ZERO));
  }

  private static JobKind kindOf(HttpServletRequest http) {
    String route =
        String.valueOf(http.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
    return Stream.of(JobKind.values())
        .filter(kind -> route.startsWith(kind.route()))
        .findFirst()
        .orElseThrow();
  }
}
