package dev.heaplab.service.upgrade;

import dev.heaplab.service.api.Json;
import dev.heaplab.service.upgrade.v5.V5Heap;
import dev.heaplab.settings.InvalidSettingException;
import java.util.function.Consumer;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Schema V2. A definition is stored as it was sent, and pasted flags were then read differently.
 * Where that would change or refuse a stored heap, run or sweep, this writes the former values into
 * its definition as fields, which win over flags.
 */
@Component
final class KeepStoredHeaps implements JavaMigration {
  private static final String UNFINISHED = "status in ('queued', 'running')";

  private volatile boolean hasRun;

  @Override
  public MigrationVersion getVersion() {
    return MigrationVersion.fromVersion("2");
  }

  @Override
  public String getDescription() {
    return "keep stored heaps";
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
    hasRun = true;
    rewrite(sql, "heaps", "true", KeepStoredHeaps::keepHeap);
    rewrite(sql, "jobs", "kind = 'run' and " + UNFINISHED, KeepStoredHeaps::keepRun);
    rewrite(sql, "jobs", "kind = 'sweep' and " + UNFINISHED, KeepStoredHeaps::keepSweep);
  }

  /** Whether this start-up found schema V1, so that every job is one that V1 stored. */
  boolean hasRun() {
    return hasRun;
  }

  /** One row at a time, since definitions may be large. */
  private static void rewrite(
      JdbcClient sql, String table, String condition, Consumer<ObjectNode> change) {
    String ids =
        "select id from %s where %s and definition like '%%jvmFlags%%'".formatted(table, condition);
    for (String id : sql.sql(ids).query((row, _) -> row.getString(1)).list()) {
      JsonNode stored =
          Json.read(
              sql.sql("select definition from " + table + " where id = ?")
                  .param(id)
                  .query(String.class)
                  .single());
      ObjectNode changed = (ObjectNode) stored.deepCopy();
      change.accept(changed);
      if (!changed.equals(stored)) {
        sql.sql("update " + table + " set definition = ? where id = ?")
            .params(Json.write(changed), id)
            .update();
      }
    }
  }

  private static void keepRun(ObjectNode run) {
    if (run.get("heap") instanceof ObjectNode heap) {
      keepHeap(heap);
    }
  }

  private static void keepSweep(ObjectNode sweep) {
    JsonNode vary = sweep.path("vary");
    if (namesG1(sweep.at("/heap/jvmFlags")) || namesG1(vary.path("heap.jvmFlags"))) {
      keepCollector(sweep.withObjectProperty("heap"));
      if (vary.get("heap.collector") instanceof ArrayNode collectors) {
        for (int i = 0; i < collectors.size(); i++) {
          if (collectors.get(i).isNull()) {
            collectors.set(i, FormerHeap.DEFAULT_COLLECTOR);
          }
        }
      }
    }
    // Otherwise no one value would be right for every point.
    if (!vary.has("heap.jvmFlags") && !vary.has("heap.size")) {
      try {
        keepRun(sweep);
      } catch (InvalidSettingException _) {
        // The heap is valid only with the points' values in it.
      }
    }
  }

  private static boolean namesG1(JsonNode flags) {
    return flags.toString().contains("UseG1GC");
  }

  private static void keepCollector(ObjectNode heap) {
    if (!heap.hasNonNull("collector")) {
      heap.put("collector", FormerHeap.DEFAULT_COLLECTOR);
    }
  }

  static void keepHeap(ObjectNode heap) {
    if (!heap.hasNonNull("jvmFlags")) {
      return;
    }
    if (namesG1(heap.get("jvmFlags"))) {
      keepCollector(heap);
    }
    // In this order each field is compared once those that it follows from are right.
    FormerHeap.impliedFields(heap)
        .forEach(
            (field, former) -> {
              String later = V5Heap.echo(heap).map(echo -> echo.get(field).asString()).orElse("");
              if (!former.toString().equals(later)) {
                heap.set(field, Json.tree(former));
              }
            });
  }
}
