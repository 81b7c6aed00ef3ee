package dev.heaplab.service.jobs.store;

import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.Part;
import dev.heaplab.service.storage.Ids;
import dev.heaplab.settings.Spelling;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Stores, reads and deletes jobs. {@code JobTransitions} changes their state. */
@Repository
public class JobStore {
  public static final String UNFINISHED = "status in ('queued', 'running')";

  static final String COLUMNS =
      """
      id, kind, status, label, sweep_id, heap_id, cancel_requested, fraction_done, created_at,
      started_at, ended_at, worker, error, warnings, timing, result, definition_bytes, echo_bytes,
      result_bytes
      """;
  private static final String SELECT = "select " + COLUMNS + "from jobs ";

  /** A page of jobs ends early once it has this much to send, since one script can be megabytes. */
  private static final long PAGE_BYTES = 16 << 20;

  /** Stands for a row's fixed columns and index entries in the disk budget. */
  private static final int ROW_BYTES = 256;

  private static final int JOBS_IN_A_QUERY = 50;

  private final JdbcClient sql;
  private final Documents documents;
  private final HeldInputs inputs;

  JobStore(JdbcClient sql, Documents documents, HeldInputs inputs) {
    this.documents = documents;
    this.sql = sql;
    this.inputs = inputs;
  }

  /**
   * A job as it will be written.
   *
   * @param place a trial's, in its parent's line
   */
  public record Row(
      String id,
      @Nullable String parentId,
      @Nullable Integer place,
      NewJob job,
      Draft definition,
      Draft echo) {
    public static Row of(String id, NewJob job) {
      return new Row(id, null, null, job, Draft.of(job.definition()), Draft.of(job.echo()));
    }

    /** They will start in the map's order. */
    public static List<Row> ofTrials(String parentId, SequencedMap<String, NewJob> trialsById) {
      List<Row> rows = new ArrayList<>();
      trialsById.forEach(
          (id, job) ->
              rows.add(
                  new Row(
                      id,
                      parentId,
                      rows.size(),
                      job,
                      Draft.of(job.definition()),
                      Draft.of(job.echo()))));
      return rows;
    }

    public long bytes() {
      return ROW_BYTES
          + definition.bytes()
          + echo.bytes()
          + job.warnings().stream().mapToLong(String::length).sum();
    }
  }

  /** In the caller's transaction. */
  public void insert(List<Row> rows) {
    long now = System.currentTimeMillis();
    JdbcClient.BatchSpec batch =
        sql.sql(
                """
                insert into jobs (id, kind, status, sweep_id, heap_id, heap_name, place, stored_bytes,
                                  created_at, warnings, definition, echo, label)
                values (?, ?, 'queued', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)\
                """)
            .batch();
    for (Row row : rows) {
      NewJob job = row.job();
      batch.entry(
          Arrays.asList(
              row.id(),
              Spelling.of(job.kind()),
              row.parentId(),
              job.heapId(),
              job.heapName(),
              row.place(),
              row.bytes(),
              now,
              Json.write(job.warnings()),
              row.definition().inline(),
              row.echo().inline(),
              job.label()));
    }
    batch.update();
    for (Row row : rows) {
      documents.complete(row.id(), Part.DEFINITION, row.definition());
      documents.complete(row.id(), Part.ECHO, row.echo());
      inputs.hold(row.id(), row.job().inputIds());
    }
  }

  public Optional<Job> find(String id) {
    return select("where id = ?", id).stream().findFirst();
  }

  /** The request as it was sent, or the {@link Outline} of a long one. */
  public Optional<ObjectNode> definition(String id) {
    return document("definition", id);
  }

  /** The request with every default filled in, or the {@link Outline} of a long one. */
  public Optional<ObjectNode> echo(String id) {
    return document("echo", id);
  }

  private Optional<ObjectNode> document(String column, String id) {
    return sql.sql("select " + column + " from jobs where id = ?")
        .param(id)
        .query(String.class)
        .optional()
        .map(text -> (ObjectNode) Json.read(text));
  }

  /** The ids, newest first. */
  public Page<String> list(
      JobKind kind, @Nullable JobStatus status, @Nullable String heapName, Paging paging) {
    StringBuilder where = new StringBuilder("where kind = ?");
    List<Object> values = new ArrayList<>(List.of(Spelling.of(kind)));
    BiConsumer<String, Object> require =
        (condition, value) -> {
          where.append(" and ").append(condition);
          values.add(value);
        };
    paging.cursor(Ids.FORM).ifPresent(after -> require.accept("id < ?", after));
    Optional.ofNullable(status)
        .ifPresent(wanted -> require.accept("status = ?", Spelling.of(wanted)));
    Optional.ofNullable(heapName).ifPresent(name -> require.accept("heap_name = ?", name));
    record Listed(String id, long bytes) {}
    List<Listed> found =
        sql.sql(
                "select id, echo_bytes + result_bytes from jobs "
                    + where
                    + " order by id desc limit "
                    + (paging.limit() + 1))
            .params(values)
            .query((row, _) -> new Listed(row.getString(1), row.getLong(2)))
            .list();
    int count = 0;
    for (long bytes = 0;
        count < Math.min(found.size(), paging.limit()) && bytes < PAGE_BYTES;
        count++) {
      bytes += found.get(count).bytes();
    }
    List<String> ids = found.stream().limit(count).map(Listed::id).toList();
    return new Page<>(ids, count < found.size() ? ids.getLast() : null);
  }

  /** Those that still exist, newest first. Reads as it goes. */
  public Stream<Job> all(List<String> ids) {
    return ids.stream()
        .gather(Gatherers.windowFixed(JOBS_IN_A_QUERY))
        .flatMap(
            some ->
                sql
                    .sql(SELECT + "where id in (:ids) order by id desc")
                    .param("ids", some)
                    .query((row, _) -> toJob(row))
                    .list()
                    .stream());
  }

  /** The jobs whose ids are from {@code first} to {@code last}, both included, in order. */
  public List<Job> between(String first, String last) {
    return select("where id between ? and ? order by id", first, last);
  }

  /** The job that a named heap should run next. */
  public Optional<Job> nextOn(String heapId) {
    return select("where heap_id = ? and " + UNFINISHED + " order by id limit 1", heapId).stream()
        .findFirst();
  }

  public List<Job> unfinished(JobKind kind) {
    return select("where " + UNFINISHED + " and kind = ? order by id", Spelling.of(kind));
  }

  /** Those of the given jobs that have not ended. */
  public Set<String> unfinishedAmong(Collection<String> ids) {
    return Set.copyOf(
        sql.sql("select id from jobs where id in (:ids) and " + UNFINISHED)
            .param("ids", ids)
            .query((row, _) -> row.getString(1))
            .list());
  }

  /** A parent holds its one place in the queue until it ends. */
  public int queueLength() {
    return sql.sql(
            """
            select (select count(*) from jobs where status = 'queued' and kind in (:submitted))
                 + (select count(*) from jobs where status = 'running' and kind in (:parents))\
            """)
        .param("submitted", JobKind.names(kind -> kind != JobKind.TRIAL))
        .param("parents", JobKind.names(JobKind::hasTrials))
        .query(Integer.class)
        .single();
  }

  /** How many jobs of one kind have one status. */
  public record Count(JobKind kind, JobStatus status, long jobs) {}

  public List<Count> counts() {
    return sql.sql("select kind, status, count(*) from jobs group by status, kind")
        .query((row, _) -> new Count(kindOf(row), statusOf(row), row.getLong(3)))
        .list();
  }

  public void relabel(String id, @Nullable String label) {
    sql.sql("update jobs set label = ? where id = ?").params(Arrays.asList(label, id)).update();
  }

  /** Also deletes the job's records and trials. */
  public void delete(String id) {
    sql.sql("delete from jobs where id = ?").param(id).update();
  }

  private List<Job> select(String clauses, Object... values) {
    return sql.sql(SELECT + clauses).params(values).query((row, _) -> toJob(row)).list();
  }

  static Job toJob(ResultSet row) throws SQLException {
    return new Job(
        row.getString("id"),
        kindOf(row),
        statusOf(row),
        row.getString("label"),
        row.getString("sweep_id"),
        row.getString("heap_id"),
        row.getBoolean("cancel_requested"),
        row.getDouble("fraction_done"),
        Instant.ofEpochMilli(row.getLong("created_at")),
        instant(row, "started_at"),
        instant(row, "ended_at"),
        row.getString("worker"),
        json(row, "error"),
        json(row, "warnings").valueStream().map(JsonNode::asString).toList(),
        json(row, "timing"),
        json(row, "result"),
        new Job.Sizes(
            row.getLong("definition_bytes"),
            row.getLong("echo_bytes"),
            row.getLong("result_bytes")));
  }

  private static JobKind kindOf(ResultSet row) throws SQLException {
    return Spelling.constant("kind", row.getString("kind"), JobKind.class);
  }

  private static JobStatus statusOf(ResultSet row) throws SQLException {
    return Spelling.constant("status", row.getString("status"), JobStatus.class);
  }

  private static JsonNode json(ResultSet row, String column) throws SQLException {
    return Json.read(Objects.requireNonNullElse(row.getString(column), "null"));
  }

  private static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
    long millis = row.getLong(column);
    return row.wasNull() ? null : Instant.ofEpochMilli(millis);
  }
}
