package dev.heaplab.service.upgrade;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;

/**
 * Schema V7.1. Makes each unfinished run and sweep hold the inputs that its definition names. It
 * must not change, so it uses none of the service's own code.
 */
@Component
final class HoldNamedInputs implements JavaMigration {
  /** The last step of a field's path, or of a path of {@code vary}, that names inputs. */
  private static final Pattern NAMES_INPUTS = Pattern.compile("(.*\\.)?inputs?(\\[\\d+])?");

  @Override
  public MigrationVersion getVersion() {
    return MigrationVersion.fromVersion("7.1");
  }

  @Override
  public String getDescription() {
    return "hold named inputs";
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
    List<String> jobs =
        sql.sql(
                "select id from jobs where kind in ('run', 'sweep') and status in ('queued',"
                    + " 'running')")
            .query((row, _) -> row.getString(1))
            .list();
    for (String job : jobs) {
      for (String name : inputNames(definition(sql, job))) {
        sql.sql("insert into job_inputs select ?, id from inputs where name = ?")
            .params(job, name)
            .update();
      }
    }
  }

  private static byte[] definition(JdbcClient sql, String job) {
    ByteArrayOutputStream chunks = new ByteArrayOutputStream();
    sql.sql(
            "select content from job_chunks where job_id = ? and part = 'definition' order by"
                + " ordinal")
        .param(job)
        .query((ResultSet row) -> chunks.writeBytes(row.getBytes(1)));
    return chunks.size() > 0
        ? chunks.toByteArray()
        : sql.sql("select definition from jobs where id = ?")
            .param(job)
            .query(String.class)
            .single()
            .getBytes(StandardCharsets.UTF_8);
  }

  private static Set<String> inputNames(byte[] definition) {
    Set<String> names = new HashSet<>();
    try (JsonParser in = JsonMapper.shared().createParser(definition)) {
      String field = "";
      for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
        if (token == JsonToken.PROPERTY_NAME) {
          field = in.currentName();
        } else if (token == JsonToken.VALUE_STRING && NAMES_INPUTS.matcher(field).matches()) {
          names.add(in.getString());
        }
      }
    }
    return names;
  }
}
