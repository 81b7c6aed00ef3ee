package dev.heaplab.service.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.Postgres;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;

class LeaseTest {
  @Test
  void theLeaseChangesHandsOnlyOnceItHasLapsedAndNoWriteIsUnderWay() throws Exception {
    try (Postgres database = Postgres.start();
        LocalService service = new LocalService(database.settings(), "heaplab.role=worker");
        ExecutorService other = Executors.newSingleThreadExecutor()) {
      DataSource pool = service.bean("dataSource", DataSource.class);
      Lease first = new Lease(pool);
      Lease second = new Lease(pool);
      assertThat(first.take("7")).isTrue();
      assertThat(second.take("7")).isFalse();
      assertThat(first.renew()).isTrue();
      first.release();

      Future<Boolean> taken =
          service
              .bean("transactionTemplate", TransactionTemplate.class)
              .execute(
                  _ -> {
                    Future<Boolean> taking = other.submit(() -> second.take("7"));
                    Api.eventually(() -> isWaitingForTheLease(database));
                    return taking;
                  });

      assertThat(taken.get()).isTrue();
      assertThat(first.renew()).isFalse();
    }
  }

  private static boolean isWaitingForTheLease(Postgres database) {
    return database
        .sql()
        .sql("select count(*) > 0 from pg_locks where mode = 'ExclusiveLock' and not granted")
        .query(Boolean.class)
        .single();
  }
}
