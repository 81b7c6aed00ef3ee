package dev.heaplab.service.jobs.store;

import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.jobs.Part;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The text of long documents, in rows that are read and written one at a time. */
public final class Chunks {
  private static final int CHUNK_BYTES = 128 << 10;

  private final JdbcClient sql;

  public Chunks(JdbcClient sql) {
    this.sql = sql;
  }

  /** Stores what {@code source} writes, and leaves its outline and size in the job's row. */
  public void write(String jobId, Part part, Consumer<OutputStream> source) {
    Writer writer = new Writer(jobId, part);
    source.accept(writer);
    writer.save();
    sql.sql("update jobs set %1$s = ?, %1$s_bytes = ? where id = ?".formatted(part.column()))
        .params(Outline.of(read(jobId, part, writer.bytes)), writer.bytes, jobId)
        .update();
  }

  /** Holds no connection between chunks, so the reader may be as slow as it likes. */
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing but an Enumeration.
  InputStream read(String jobId, Part part, long bytes) {
    Iterator<InputStream> chunks =
        LongStream.range(0, Math.ceilDiv(bytes, CHUNK_BYTES))
            .<InputStream>mapToObj(ordinal -> new ByteArrayInputStream(chunk(jobId, part, ordinal)))
            .iterator();
    return new SequenceInputStream(
        new Enumeration<InputStream>() {
          @Override
          public boolean hasMoreElements() {
            return chunks.hasNext();
          }

          @Override
          public InputStream nextElement() {
            return chunks.next();
          }
        }) {
      // The inherited one would fetch every chunk that is left, in order to close it.
      @Override
      public void close() {}
    };
  }

  private byte[] chunk(String jobId, Part part, long ordinal) {
    return sql.sql("select content from job_chunks where job_id = ? and part = ? and ordinal = ?")
        .params(jobId, part.column(), ordinal)
        .query((row, _) -> row.getBytes(1))
        .optional()
        .orElseThrow(() -> Refusal.notFound("job", jobId));
  }

  private final class Writer extends OutputStream {
    private final String jobId;
    private final Part part;
    private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
    private long bytes;

    Writer(String jobId, Part part) {
      this.jobId = jobId;
      this.part = part;
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] block, int from, int length) {
      for (int done = 0; done < length; ) {
        int count = Math.min(length - done, CHUNK_BYTES - chunk.size());
        chunk.write(block, from + done, count);
        done += count;
        if (chunk.size() == CHUNK_BYTES) {
          save();
        }
      }
    }

    void save() {
      if (chunk.size() > 0) {
        sql.sql("insert into job_chunks values (?, ?, ?, ?)")
            .params(jobId, part.column(), bytes / CHUNK_BYTES, chunk.toByteArray())
            .update();
        bytes += chunk.size();
        chunk.reset();
      }
    }
  }
}
