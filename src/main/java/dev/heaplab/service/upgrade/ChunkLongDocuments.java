package dev.heaplab.service.upgrade;

import dev.heaplab.service.jobs.Part;
import dev.heaplab.service.jobs.store.Chunks;
import dev.heaplab.service.jobs.store.Outline;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;

/** Schema V5. Moves long documents out of their jobs' rows, without ever holding one whole. */
@Component
final class ChunkLongDocuments implements JavaMigration {
  private static final int SLICE_CHARS = 2 << 20;

  @Override
  public MigrationVersion getVersion() {
    return MigrationVersion.fromVersion("5");
  }

  @Override
  public String getDescription() {
    return "chunk long documents";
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
    for (Part part : Part.values()) {
      List<String> ids =
          sql.sql("select id from jobs where octet_length(" + part.column() + ") > ?")
              .param(Outline.INLINE_BYTES)
              .query((row, _) -> row.getString(1))
              .list();
      for (String id : ids) {
        new Chunks(sql).write(id, part, out -> copy(sql, id, part, out));
      }
    }
  }

  /** Both databases count from 1, and in code points, so no slice ends inside a character. */
  private static void copy(JdbcClient sql, String id, Part part, OutputStream out) {
    for (int from = 1; ; from += SLICE_CHARS) {
      String slice =
          sql.sql("select substr(" + part.column() + ", ?, ?) from jobs where id = ?")
              .params(from, SLICE_CHARS, id)
              .query(String.class)
              .single();
      if (slice.isEmpty()) {
        return;
      }
      try {
        out.write(slice.getBytes(StandardCharsets.UTF_8));
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }
}
