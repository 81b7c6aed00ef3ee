package dev.heaplab.service.checks;

import dev.heaplab.check.ScenarioDescription;
import dev.heaplab.check.litmus.SourceException;
import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Streamed;
import dev.heaplab.service.api.Wait;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.queue.Jobs;
import dev.heaplab.service.jobs.web.JobResponses;
import dev.heaplab.service.jobs.web.JobView;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.InputStreamResource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@ServerOnly
@RestController
@RequestMapping("/v1/checks")
class CheckController {
  static final MediaType TEXT = new MediaType(MediaType.TEXT_PLAIN, StandardCharsets.UTF_8);

  private final Checks checks;
  private final Jobs jobs;
  private final CheckTexts texts;
  private final JobResponses responses;

  CheckController(Checks checks, Jobs jobs, JobResponses responses, CheckTexts texts) {
    this.texts = texts;
    this.checks = checks;
    this.jobs = jobs;
    this.responses = responses;
  }

  @PostMapping
  CompletableFuture<ResponseEntity<?>> submit(
      ObjectNode request,
      @ModelAttribute CheckQuery query,
      Wait wait,
      @RequestHeader HttpHeaders headers) {
    boolean text = prefersText(headers);
    return responses
        .submitted(
            JobKind.CHECK, jobs.submit(NewJob.labelled(query.addTo(request), checks::plan)), wait)
        .thenApply(answer -> text ? asText(answer) : answer);
  }

  /** The body comes first: once it is open, the servlet no longer takes it for a form. */
  @PostMapping(
      consumes = {
        "text/*",
        MediaType.APPLICATION_OCTET_STREAM_VALUE,
        MediaType.APPLICATION_FORM_URLENCODED_VALUE
      })
  CompletableFuture<ResponseEntity<?>> submitFile(
      InputStream body,
      @ModelAttribute CheckQuery query,
      Wait wait,
      @RequestHeader HttpHeaders headers) {
    return submit(LitmusFiles.request(body), query, wait, headers);
  }

  /** An editor can put its cursor at the line and column. */
  @ExceptionHandler
  ResponseEntity<ProblemDetail> refuse(SourceException mistake) {
    ProblemDetail problem =
        ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, mistake.getMessage());
    problem.setType(URI.create("about:blank"));
    problem.setProperty("field", SourceException.FIELD);
    problem.setProperty("line", mistake.line());
    problem.setProperty("column", mistake.column());
    return ResponseEntity.badRequest()
        .contentType(MediaType.APPLICATION_PROBLEM_JSON)
        .body(problem);
  }

  @GetMapping
  Streamed list(
      @RequestParam @Nullable String status, @RequestParam @Nullable String heap, Paging paging) {
    return responses.list(JobKind.CHECK, status, heap, paging);
  }

  @GetMapping("/scenarios")
  Page<ScenarioDescription> scenarios(Paging paging) {
    return paging.slice(checks.scenarios());
  }

  @GetMapping("/{id}")
  CompletableFuture<ResponseEntity<?>> get(
      @PathVariable String id, Wait wait, @RequestHeader HttpHeaders headers) {
    boolean text = prefersText(headers);
    return responses
        .get(JobKind.CHECK, id, wait)
        .thenApply(ResponseEntity::ok)
        .thenApply(answer -> text ? asText(answer) : answer);
  }

  @PostMapping("/{id}/cancel")
  CompletableFuture<JobView> cancel(@PathVariable String id) {
    jobs.cancel(JobKind.CHECK, id);
    return responses.cancelled(JobKind.CHECK, id);
  }

  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void delete(@PathVariable String id) {
    jobs.delete(JobKind.CHECK, id);
  }

  /** The first of the two types that the client lists, among those of the highest quality. */
  private static boolean prefersText(HttpHeaders headers) {
    return headers.getAccept().stream()
        .sorted(Comparator.comparingDouble(MediaType::getQualityValue).reversed())
        .filter(
            type ->
                type.includes(MediaType.TEXT_PLAIN) || type.includes(MediaType.APPLICATION_JSON))
        .findFirst()
        .filter(type -> !type.includes(MediaType.APPLICATION_JSON))
        .isPresent();
  }

  private ResponseEntity<InputStreamResource> asText(ResponseEntity<JobView> answer) {
    Job job = Objects.requireNonNull(answer.getBody()).job();
    return ResponseEntity.status(answer.getStatusCode())
        .headers(answer.getHeaders())
        .contentType(TEXT)
        .body(texts.of(job));
  }
}
