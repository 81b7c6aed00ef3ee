package dev.heaplab.service.inputs;

import dev.heaplab.input.InputDescription;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The inputs' rows. */
@Repository
class InputStore {
  private final JdbcClient sql;

  InputStore(JdbcClient sql) {
    this.sql = sql;
  }

  /** Returns false if the name is taken. */
  boolean insert(Input input) {
    return sql.sql("insert into inputs values (?, ?, ?, ?, ?, ?) on conflict do nothing")
            .params(
                input.id(),
                input.name(),
                input.bytes(),
                input.sha256(),
                input.createdAt().toEpochMilli(),
                Json.write(Descriptions.write(input.description())))
            .update()
        > 0;
  }

  Optional<Input> find(String name) {
    return sql.sql("select * from inputs where name = ?")
        .param(name)
        .query((row, _) -> toInput(row))
        .optional();
  }

  Page<String> names(Paging paging) {
    List<String> found =
        sql.sql("select name from inputs where name > ? order by name limit ?")
            .params(Objects.requireNonNullElse(paging.after(), ""), paging.limit() + 1)
            .query((row, _) -> row.getString(1))
            .list();
    return paging.page(found, name -> name);
  }

  Set<String> ids() {
    return Set.copyOf(sql.sql("select id from inputs").query((row, _) -> row.getString(1)).list());
  }

  /** The names of the inputs whose stored description lacks something, read one at a time. */
  List<String> outdated() {
    return sql.sql("select name from inputs").query((row, _) -> row.getString(1)).list().stream()
        .filter(
            name ->
                find(name).filter(input -> input.description().contents().isOutdated()).isPresent())
        .toList();
  }

  void describe(Input input, InputDescription description) {
    sql.sql("update inputs set description = ? where id = ?")
        .params(Json.write(Descriptions.write(description)), input.id())
        .update();
  }

  void delete(Input input) {
    sql.sql("delete from inputs where id = ?").param(input.id()).update();
  }

  private static Input toInput(ResultSet row) throws SQLException {
    return new Input(
        row.getString("id"),
        row.getString("name"),
        row.getLong("bytes"),
        row.getString("sha256"),
        Instant.ofEpochMilli(row.getLong("created_at")),
        Descriptions.read(Json.read(row.getString("description"))));
  }
}
