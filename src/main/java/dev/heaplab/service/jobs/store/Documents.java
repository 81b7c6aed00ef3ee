package dev.heaplab.service.jobs.store;

import dev.heaplab.service.api.Allowance;
import dev.heaplab.service.api.JavaHeap;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.api.Streamed;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.Part;
import dev.heaplab.settings.Spelling;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads and writes jobs' documents. A short one is in its job's row. A long one is in {@link
 * Chunks}, and only its {@link Outline} is in the row, so that no step but those here costs more
 * for a large job than for a small one.
 */
@Repository
public class Documents {
  /** The Java heap that a valid request takes, parsed and bound, for each byte of its text. */
  private static final int PARSED_BYTES_PER_BYTE = 12;

  private final JdbcClient sql;
  private final Chunks chunks;
  private final Allowance allowance;

  Documents(JdbcClient sql, JavaHeap heap) {
    this.sql = sql;
    chunks = new Chunks(sql);
    allowance = heap.requests();
  }

  /** Completes a document whose {@link Draft#inline} is in the row, in the same transaction. */
  public void complete(String jobId, Part part, Draft draft) {
    if (draft.isLong()) {
      chunks.write(jobId, part, out -> Json.write(draft.value(), out));
    }
  }

  /** Waits for the memory that {@link #definition} needs, unless told to give up. */
  public Optional<Allowance.Share> roomForDefinition(Job job, BooleanSupplier giveUp) {
    return allowance.take(job.sizes().definition() * PARSED_BYTES_PER_BYTE, giveUp);
  }

  /** The same, for the request that this thread is answering. */
  public void holdRoomForDefinition(Job job) {
    allowance.holdForRequest(job.sizes().definition() * PARSED_BYTES_PER_BYTE);
  }

  /** The whole of it, for a caller that holds the room. */
  public ObjectNode definition(Job job) {
    return (ObjectNode) Json.read(open(job, Part.DEFINITION));
  }

  /** For an answer. */
  public Streamed streamed(Job job, Part part) {
    return out -> {
      if (part == Part.RESULT && job.sizes().result() == 0) {
        out.writePOJO(job.result());
        return;
      }
      try (JsonParser in = Json.parser(open(job, part))) {
        in.nextToken();
        out.copyCurrentStructure(in);
      }
    };
  }

  /** Adds a document's fields to the object that is being written. */
  public void copyFields(InputStream document, JsonGenerator out) {
    try (JsonParser in = Json.parser(document)) {
      in.nextToken();
      while (in.nextToken() == JsonToken.PROPERTY_NAME) {
        out.copyCurrentStructure(in);
      }
    }
  }

  /** Refuses if the job has been deleted. */
  public InputStream open(Job job, Part part) {
    long bytes = job.sizes().of(part);
    if (bytes > 0) {
      return chunks.read(job.id(), part, bytes);
    }
    String text =
        sql.sql("select coalesce(" + part.column() + ", 'null') from jobs where id = ?")
            .param(job.id())
            .query(String.class)
            .optional()
            .orElseThrow(() -> Refusal.notFound(Spelling.of(job.kind()), job.id()));
    return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
  }
}
