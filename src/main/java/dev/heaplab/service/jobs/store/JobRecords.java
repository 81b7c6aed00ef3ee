package dev.heaplab.service.jobs.store;

import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Streamed;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.util.RawValue;

/** The records that a job leaves beside its result: for a run, one for each collection. */
@Repository
public class JobRecords {
  private static final int RECORDS_IN_A_QUERY = 200;

  private final JdbcClient sql;

  JobRecords(JdbcClient sql) {
    this.sql = sql;
  }

  private record Stored(int ordinal, String content) {}

  public Page<JsonNode> page(String jobId, Paging paging) {
    List<Stored> found =
        sql.sql(
                "select ordinal, content from job_records where job_id = ? and ordinal >= ? order"
                    + " by ordinal limit ?")
            .params(jobId, paging.first(), paging.limit() + 1)
            .query((row, _) -> new Stored(row.getInt(1), row.getString(2)))
            .list();
    return paging.page(found, Stored::ordinal).map(stored -> Json.read(stored.content()));
  }

  /** The same page, read as it is sent. */
  public Streamed stream(String jobId, Paging paging) {
    long count = count(jobId);
    long end = Math.min(count, paging.first() + paging.limit());
    return Streamed.page(
        Stream.iterate(paging.first(), first -> first < end, first -> first + RECORDS_IN_A_QUERY)
            .flatMap(
                first -> texts(jobId, first, Math.min(end, first + RECORDS_IN_A_QUERY)).stream()),
        end < count ? Long.toString(end - 1) : null);
  }

  /** Ordinals have no gaps. */
  private int count(String jobId) {
    return sql.sql("select coalesce(max(ordinal) + 1, 0) from job_records where job_id = ?")
        .param(jobId)
        .query(Integer.class)
        .single();
  }

  private List<RawValue> texts(String jobId, long from, long to) {
    return sql.sql(
            "select content from job_records where job_id = ? and ordinal >= ? and ordinal < ?"
                + " order by ordinal")
        .params(jobId, from, to)
        .query((row, _) -> new RawValue(row.getString(1)))
        .list();
  }

  /**
   * Adds those of these consecutive records that are not there yet, since a batch is sent again if
   * the answer to its commit was lost. The caller's transaction must have locked the job's row.
   */
  public void save(String jobId, int firstOrdinal, List<Object> records) {
    int end = firstOrdinal + records.size();
    int from = records.isEmpty() ? end : Math.max(firstOrdinal, count(jobId));
    if (from >= end) {
      return;
    }
    JdbcClient.BatchSpec rows = sql.sql("insert into job_records values (?, ?, ?)").batch();
    long bytes = 0;
    for (int ordinal = from; ordinal < end; ordinal++) {
      String content = Json.write(records.get(ordinal - firstOrdinal));
      rows.entry(List.of(jobId, ordinal, content));
      bytes += content.length();
    }
    rows.update();
    sql.sql("update jobs set stored_bytes = stored_bytes + ? where id = ?")
        .params(bytes, jobId)
        .update();
  }

  public void clear(String jobId) {
    sql.sql(
            "update jobs set stored_bytes = stored_bytes - (select coalesce(sum(length(content)),"
                + " 0) from job_records where job_id = ?) where id = ?")
        .params(jobId, jobId)
        .update();
    sql.sql("delete from job_records where job_id = ?").param(jobId).update();
  }
}
