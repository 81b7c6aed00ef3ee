package dev.heaplab.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.LocalService;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * Puts the shared service on one PostgreSQL container, for every class that is extended with it.
 */
public final class OnPostgresContainer implements BeforeAllCallback, AfterAllCallback {
  private record Running(PostgreSQLContainer database, LocalService service)
      implements AutoCloseable {
    @Override
    public void close() throws IOException {
      try (database) {
        service.close();
      }
    }
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    Containers.assumeEngine();
    store(context).getOrComputeIfAbsent(Running.class, _ -> start(), Running.class);
  }

  /** The tests would pass on SQLite too, so confirm where their jobs went. */
  @Override
  public void afterAll(ExtensionContext context) {
    if (store(context).get(Running.class) instanceof Running(PostgreSQLContainer database, _)) {
      JdbcClient sql =
          JdbcClient.create(
              new DriverManagerDataSource(
                  database.getJdbcUrl(), database.getUsername(), database.getPassword()));
      assertThat(sql.sql("select count(*) from jobs").query(Long.class).single()).isPositive();
    }
  }

  private static ExtensionContext.Store store(ExtensionContext context) {
    return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
  }

  private static Running start() {
    DockerImageName image =
        DockerImageName.parse(
                System.getenv().getOrDefault("HEAPLAB_TEST_POSTGRES_IMAGE", "postgres:17"))
            .asCompatibleSubstituteFor("postgres");
    PostgreSQLContainer database =
        Containers.onLoopback(new PostgreSQLContainer(image), PostgreSQLContainer.POSTGRESQL_PORT);
    database.start();
    return new Running(
        database,
        LocalService.share(
            List.of(
                "spring.datasource.url=" + database.getJdbcUrl(),
                "spring.datasource.username=" + database.getUsername(),
                "spring.datasource.password=" + database.getPassword())));
  }
}
