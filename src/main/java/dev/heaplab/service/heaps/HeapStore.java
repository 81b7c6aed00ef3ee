package dev.heaplab.service.heaps;

import dev.heaplab.service.api.Json;
import java.time.Instant;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.node.ObjectNode;

/** The heaps' definitions. */
@Repository
class HeapStore {
  private final JdbcClient sql;

  record Stored(String id, String name, Instant createdAt, ObjectNode definition) {}

  HeapStore(JdbcClient sql) {
    this.sql = sql;
  }

  /** Replaces a row of the same name, which a creation that failed in an outage may have left. */
  void insert(Stored heap) {
    sql.sql(
            """
            insert into heaps values (?, ?, ?, ?) on conflict (name) do update
            set id = excluded.id, created_at = excluded.created_at, definition = excluded.definition\
            """)
        .params(
            heap.id(), heap.name(), heap.createdAt().toEpochMilli(), Json.write(heap.definition()))
        .update();
  }

  List<Stored> all() {
    return sql.sql("select id, name, created_at, definition from heaps order by id")
        .query(
            (row, _) ->
                new Stored(
                    row.getString(1),
                    row.getString(2),
                    Instant.ofEpochMilli(row.getLong(3)),
                    (ObjectNode) Json.read(row.getString(4))))
        .list();
  }

  void delete(String id) {
    sql.sql("delete from heaps where id = ?").param(id).update();
  }
}
