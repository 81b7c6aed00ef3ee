package dev.heaplab.service.upgrade;

import static java.util.Objects.requireNonNull;

import dev.heaplab.service.api.Json;
import dev.heaplab.service.upgrade.v5.V5Heap;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Schema V6. From here on a heap is stored as the fields that it resolved to: a named heap in its
 * definition, a one-off run's in its echo, and a sweep's point in each trial's definition. This
 * writes those fields for what earlier schemas stored as it was sent.
 */
@Component
final class PinStoredHeaps implements JavaMigration {
  private static final String UNFINISHED = "status in ('queued', 'running')";
  private static final String READ_EARLIER =
      "jvmFlags were read by an earlier release, and this heap stays as its fields say; create it"
          + " again to simulate the JVM that they start";

  private final KeepStoredHeaps fromV1;

  PinStoredHeaps(KeepStoredHeaps fromV1) {
    this.fromV1 = fromV1;
  }

  @Override
  public MigrationVersion getVersion() {
    return MigrationVersion.fromVersion("6");
  }

  @Override
  public String getDescription() {
    return "pin stored heaps";
  }

  @Override
  public @Nullable Integer getChecksum() {
    return null;
  }

  @Override
  public boolean canExecuteInTransaction() {
    return true;
  }

  @Override
  public void migrate(Context context) {
    JdbcClient sql =
        JdbcClient.create(new SingleConnectionDataSource(context.getConnection(), true));
    for (String id : ids(sql, "select id from heaps")) {
      ObjectNode sent = read(sql, "select definition from heaps where id = ?", id);
      ObjectNode heap = sent.deepCopy().retain("name", "idleTtlSeconds").setAll(pin(echo(sent)));
      if (sent.hasNonNull("jvmFlags")) {
        heap.putArray("warnings").add(READ_EARLIER);
      }
      sql.sql("update heaps set definition = ? where id = ?").params(Json.write(heap), id).update();
    }
    String jobs = "select id from jobs where heap_id is null and " + UNFINISHED + " and kind = ";
    for (String id : ids(sql, jobs + "'run'")) {
      // Either release's echo says what the heap meant. Of a long one, this is its outline.
      ObjectNode echo = read(sql, "select echo from jobs where id = ?", id);
      pin(echo.withObjectProperty("heap"));
      sql.sql("update jobs set echo = ? where id = ?").params(Json.write(echo), id).update();
    }
    ids(sql, jobs + "'sweep'").forEach(id -> pinSweep(sql, id));
  }

  private static ObjectNode echo(ObjectNode definition) {
    return V5Heap.echo(definition)
        .orElseThrow(() -> new IllegalStateException("No release stored the heap " + definition));
  }

  /** Adds what was simulated where there was no field to say it, and drops what was not. */
  private static ObjectNode pin(ObjectNode echo) {
    String collector = echo.path("collector").asString();
    if (collector.equals("g1")) {
      echo.put("parallelGCThreads", 1).put("concGCThreads", 1).put("classSharing", false);
      if (echo.path("youngSize").asLong(1) == 0) {
        echo.put("youngSize", 1);
      }
    } else if (collector.equals("concurrent")) {
      echo.remove(
          List.of(
              "survivorRatio",
              "maxTenuringThreshold",
              "targetSurvivorRatio",
              "deadRatio",
              "baseline"));
    }
    return echo.put("jdk", 25);
  }

  private void pinSweep(JdbcClient sql, String id) {
    ObjectNode sweep = definition(sql, id);
    int points =
        sweep.path("vary").valueStream().mapToInt(JsonNode::size).reduce(1, Math::multiplyExact);
    for (int point = 0; point < points; point++) {
      ObjectNode heap = heapAt(sweep, point);
      if (fromV1.hasRun()) {
        // V2 could not keep a meaning that differs from point to point.
        KeepStoredHeaps.keepHeap(heap);
      }
      ObjectNode fields = pin(echo(heap));
      fields.remove(List.of("jvmFlags", "jvmFlagsUsed", "jvmFlagsUnused"));
      String trial = Json.write(Json.object().set("heap", fields));
      // A trial's id is its sweep's, five digits for its point and three for its repeat.
      String first = id + Integer.toString(100_000 + point).substring(1);
      sql.sql(
              "update jobs set definition = ?, stored_bytes = stored_bytes + ? where id between ?"
                  + " and ?")
          .params(trial, trial.length(), first + "000", first + "999")
          .update();
    }
  }

  /** The last path changed fastest, and a longer path won over a shorter one. */
  private static ObjectNode heapAt(ObjectNode sweep, int point) {
    Map<String, JsonNode> values =
        new TreeMap<>(
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
    int rest = point;
    for (Map.Entry<String, JsonNode> axis :
        List.copyOf(sweep.path("vary").properties()).reversed()) {
      values.put(axis.getKey(), axis.getValue().get(rest % axis.getValue().size()));
      rest /= axis.getValue().size();
    }
    ObjectNode heap =
        sweep.get("heap") instanceof ObjectNode base ? base.deepCopy() : Json.object();
    values.forEach(
        (path, value) -> {
          List<String> steps = List.of(path.split("\\.", -1));
          if (steps.getFirst().equals("heap")) {
            ObjectNode holder = steps.size() == 2 ? heap : heap.withObjectProperty(steps.get(1));
            holder.set(steps.getLast(), value.deepCopy());
          }
        });
    return heap;
  }

  private static ObjectNode definition(JdbcClient sql, String id) {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    sql.sql(
            "select content from job_chunks where job_id = ? and part = 'definition' order by"
                + " ordinal")
        .param(id)
        .query((row, _) -> row.getBytes(1))
        .list()
        .forEach(chunk -> whole.writeBytes(requireNonNull(chunk)));
    return whole.size() == 0
        ? read(sql, "select definition from jobs where id = ?", id)
        : (ObjectNode) Json.read(new ByteArrayInputStream(whole.toByteArray()));
  }

  private static List<String> ids(JdbcClient sql, String query) {
    return sql.sql(query).query((row, _) -> row.getString(1)).list();
  }

  private static ObjectNode read(JdbcClient sql, String query, String id) {
    return (ObjectNode) Json.read(sql.sql(query).param(id).query(String.class).single());
  }
}
