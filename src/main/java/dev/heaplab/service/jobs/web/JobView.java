package dev.heaplab.service.jobs.web;

import dev.heaplab.service.api.Streamed;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.Part;
import dev.heaplab.service.jobs.store.Documents;
import dev.heaplab.settings.Spelling;
import java.io.InputStream;
import tools.jackson.core.JsonGenerator;

/** A job as the API shows it. Its documents go from the database to the client as they are read. */
public final class JobView implements Streamed {
  private final Job job;
  private final double progress;
  private final Documents documents;
  private final InputStream echo;

  /** Refuses if the job has been deleted, while an answer can still say so. */
  JobView(Job job, double progress, Documents documents) {
    this.job = job;
    this.progress = progress;
    this.documents = documents;
    echo = documents.open(job, Part.ECHO);
  }

  public Job job() {
    return job;
  }

  @Override
  public void writeTo(JsonGenerator out) {
    out.writeStartObject()
        .writeStringProperty("id", job.id())
        .writeStringProperty("label", job.label())
        .writeStringProperty("status", Spelling.of(job.status()))
        .writeNumberProperty("progress", progress)
        .writePOJOProperty("result", documents.streamed(job, Part.RESULT))
        .writePOJOProperty("timing", job.timing())
        .writePOJOProperty("error", job.error())
        .writePOJOProperty("warnings", job.warnings());
    documents.copyFields(echo, out);
    out.writeStringProperty("worker", job.worker())
        .writePOJOProperty("createdAt", job.createdAt())
        .writePOJOProperty("startedAt", job.startedAt())
        .writePOJOProperty("endedAt", job.endedAt())
        .writeEndObject();
  }
}
