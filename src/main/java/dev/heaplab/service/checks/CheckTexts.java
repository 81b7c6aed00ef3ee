package dev.heaplab.service.checks;

import dev.heaplab.check.CheckResult;
import dev.heaplab.check.Checker;
import dev.heaplab.service.api.Allowance;
import dev.heaplab.service.api.JavaHeap;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.Part;
import dev.heaplab.service.jobs.store.Documents;
import dev.heaplab.settings.Spelling;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import org.springframework.core.io.InputStreamResource;
import org.springframework.stereotype.Component;

/** Checks as plain text. */
@Component
final class CheckTexts {
  /** The Java heap that outcomes take as maps and then as a table, for each byte of their JSON. */
  private static final int REPORT_BYTES_PER_BYTE = 20;

  private final Documents documents;
  private final JavaHeap heap;

  CheckTexts(Documents documents, JavaHeap heap) {
    this.documents = documents;
    this.heap = heap;
  }

  /** Made when it is sent, on the request's own thread, which may wait for the memory. */
  InputStreamResource of(Job job) {
    return new InputStreamResource(
        () -> {
          long bytes = job.sizes().result();
          heap.answers().holdForRequest(bytes);
          try (Allowance.Share _ = heap.requests().takeForRequest(bytes * REPORT_BYTES_PER_BYTE)) {
            return new ByteArrayInputStream(text(job).getBytes(StandardCharsets.UTF_8));
          }
        });
  }

  private String text(Job job) {
    StringBuilder text = new StringBuilder();
    if (job.result().isNull()) {
      text.append("check %s: %s".formatted(job.id(), Spelling.of(job.status()))).append('\n');
      job.error()
          .path("message")
          .stringValueOpt()
          .ifPresent(message -> text.append(message).append('\n'));
    } else {
      text.append(Checker.text(Json.restore(documents.open(job, Part.RESULT), CheckResult.class)));
    }
    job.warnings().forEach(warning -> text.append("warning: ").append(warning).append('\n'));
    return text.toString();
  }
}
