package dev.heaplab.service.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.Postgres;
import dev.heaplab.service.ServiceProcess;
import dev.heaplab.service.SmallDisk;
import dev.heaplab.service.storage.Fitness;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.node.ObjectNode;

/** A server and a worker, while their PostgreSQL or the worker's disk fails under them. */
@Tag("slow")
class OutagesTest {
  private static final String QUIET = "logging.level.root=off";
  private static final ObjectNode ENDLESS =
      Api.json(Api.ENDLESS).set("heap", Api.json("{'size': '8m'}"));

  private static LocalService worker;
  private static LocalService server;
  private static SmallDisk databaseDisk;
  private static SmallDisk workerDisk;
  private static Postgres database;
  private static Relay workerRelay;
  private static Api api;
  private static final Deque<AutoCloseable> OPEN = new ArrayDeque<>();

  private static <T extends AutoCloseable> T open(T part) {
    OPEN.push(part);
    return part;
  }

  @BeforeAll
  static void start() throws IOException {
    databaseDisk = open(new SmallDisk("96m"));
    workerDisk = open(new SmallDisk("32m"));
    database = open(Postgres.startOn(databaseDisk));
    workerRelay = open(new Relay(database.port()));
    server =
        open(
            new LocalService(
                database.settings(), QUIET, "heaplab.workers=1", "heaplab.memory-budget=64m"));
    worker =
        open(
            new LocalService(
                Postgres.settings(workerRelay.port()),
                QUIET,
                "heaplab.role=worker",
                "heaplab.workers=1",
                "heaplab.instance-name=worker",
                "heaplab.data-dir=" + workerDisk.path()));
    api = server.api();
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable part : OPEN) {
      part.close();
    }
  }

  /** With its memory taken, the server leaves every shared job to the worker. */
  @BeforeEach
  void fillTheServer() {
    Api.eventually(
        () -> api.post("/v1/heaps", "{'name': 'ballast', 'size': '58m'}").status() != 503);
    api.get("/v1/heaps/ballast").expect(200);
  }

  private static int attempts(Postgres on, String job) {
    return on.sql()
        .sql("select attempt from jobs where id = ?")
        .param(job.substring(job.lastIndexOf('/') + 1))
        .query(Integer.class)
        .single();
  }

  private static String reason(Api instance, String component) {
    return instance
        .get("/actuator/health")
        .expect(503)
        .at("/components/" + component + "/details/reason")
        .asString();
  }

  private static void awaitHealth(Api instance, int status) {
    Api.eventually(() -> instance.get("/actuator/health").status() == status);
  }

  @Test
  void aJobKeepsItsWorkThroughALongOutageThoughItsWorkerIsBackLast() throws Exception {
    String run = api.submit("/v1/runs", ENDLESS);
    api.awaitStatus(run, "running");
    String ticket = "select version from tickets where task_name = 'single'";
    long version = database.sql().sql(ticket).query(Long.class).single();

    workerRelay.cut();
    database.crash();
    assertThat(reason(api, "db")).contains("not available");
    Thread.sleep(Duration.ofSeconds(6));
    database.resume();
    awaitHealth(api, 200);
    Thread.sleep(Duration.ofSeconds(3));
    workerRelay.mend();
    Thread.sleep(Duration.ofSeconds(12));

    assertThat(database.sql().sql(ticket).query(Long.class).single())
        .as("never offered again")
        .isEqualTo(version);
    assertThat(api.status(run)).isEqualTo("running");
    api.cancel(run).expect(200);
    api.ended(run, "cancelled");
    assertThat(attempts(database, run)).isOne();
  }

  @Test
  void aReadOnlyDatabaseIsAnOutageInWhichJobsCanStillBeRead() {
    String run = api.submit("/v1/runs", ENDLESS);
    api.awaitStatus(run, "running");

    database.setReadOnly(true);
    try {
      Api.Reply refused = api.post("/v1/runs", ENDLESS);
      assertThat(refused.problem(503)).contains("read-only");
      assertThat(refused.header("Retry-After")).isNotNull();
      api.post("/v1/heaps", "{'size': '1m'}").problem(503);
      assertThat(reason(api, "db")).contains("read-only");
      assertThat(api.status(run)).isEqualTo("running");
    } finally {
      database.setReadOnly(false);
    }

    awaitHealth(api, 200);
    api.cancel(run).expect(200);
    api.ended(run, "cancelled");
    assertThat(attempts(database, run)).isOne();
  }

  @Test
  void aFullDiskUnderTheDatabaseShowsInHealthAndKeepsNoHalfOfAnUpload() throws IOException {
    byte[] large =
        new Random(1)
            .ints(400_000, 1, Integer.MAX_VALUE)
            .mapToObj(number -> "% " + number + "\n")
            .collect(Collectors.joining("", "a T0 O1 S32 N1 C1\n", ""))
            .getBytes(StandardCharsets.US_ASCII);
    awaitHealth(api, 200);

    databaseDisk.fill();
    try {
      assertThat(reason(api, "db")).contains("disk is full");
      api.get("/actuator/health/liveness").expect(200);
      api.put("/v1/inputs/large", large).problem(507);
    } finally {
      databaseDisk.free();
    }

    awaitHealth(api, 200);
    assertThat(
            database
                .sql()
                .sql("select input_id from input_chunks except select id from inputs")
                .query()
                .listOfRows())
        .isEmpty();
    api.put("/v1/inputs/large", large).expect(201);
  }

  @Test
  void aWorkerWithAFullDiskHandsItsPointBackTakesNoMoreAndSaysWhy() throws IOException {
    api.put("/v1/inputs/first", Points.TRACE).expect(201);
    api.put("/v1/inputs/second", Points.TRACE).expect(201);

    workerDisk.fill();
    try {
      String sweep = api.submit("/v1/sweeps", Points.sweep(40, "first"));
      Api.eventually(() -> !worker.bean("jobsHealthIndicator", Fitness.class).isFit());
      assertThat(reason(worker.api(), "jobs")).contains("heaplab.data-dir", "No space left");
      double started = worker.api().metric("heaplab_queue_wait_seconds_count");

      api.delete("/v1/heaps/ballast").expect(204);
      assertThat(api.ended(sweep, "succeeded").at("/result/succeeded").asInt()).isEqualTo(40);
      assertThat(worker.api().metric("heaplab_queue_wait_seconds_count")).isEqualTo(started);
    } finally {
      workerDisk.free();
    }

    fillTheServer();
    String sweep = api.submit("/v1/sweeps", Points.sweep(2, "second"));
    assertThat(api.ended(sweep, "succeeded").at("/result/succeeded").asInt()).isEqualTo(2);
    worker.api().get("/actuator/health").expect(200);
  }

  @Test
  void anInstanceRefusesWorkOnASchemaThatIsNewerThanItsOwn() {
    String run = api.submit("/v1/runs", ENDLESS);
    api.awaitStatus(run, "running");
    JdbcClient sql = database.sql();

    sql.sql(
            "insert into flyway_schema_history values (1000, '1000', 'later', 'SQL', 'V1000.sql',"
                + " 0, 'heaplab', now(), 0, true)")
        .update();
    try {
      assertThat(reason(worker.api(), "db")).contains("schema 1000, which is newer");
      Api.eventually(() -> worker.api().metric("heaplab_workers_busy") == 0);
      assertThat(api.post("/v1/runs", ENDLESS).problem(503)).contains("upgrade this instance");
      for (String role : List.of("server", "worker")) {
        assertThatThrownBy(
                () -> new LocalService(database.settings(), QUIET, "heaplab.role=" + role).close())
            .rootCause()
            .hasMessageContaining("schema 1000, which is newer");
      }
      assertThat(attempts(database, run)).isOne();
    } finally {
      sql.sql("delete from flyway_schema_history where version = '1000'").update();
    }

    Api.eventually(() -> attempts(database, run) == 2);
    api.cancel(run).expect(200);
    api.ended(run, "cancelled");
  }

  @Test
  void aWorkerLeavesAnOlderSchemaToTheServer() throws Exception {
    try (Postgres old = Postgres.start()) {
      Flyway.configure()
          .dataSource(Postgres.url(old.port()), "heaplab", "")
          .target("1")
          .load()
          .migrate();
      String versions = "select count(*) from flyway_schema_history";
      try (ServiceProcess early =
          new ServiceProcess(
              workerDisk.path().resolve("early"), old.settings(), "heaplab.role=worker")) {
        Api.eventually(() -> early.log().contains("Waiting for a server"));
        assertThat(old.sql().sql(versions).query(Long.class).single()).isOne();

        try (LocalService _ = new LocalService(old.settings(), QUIET)) {
          early.api().get("/actuator/health").expect(200);
        }
      }
    }
  }

  @Test
  void aFailoverIsAnOutageAndNoJobRunsTwice() throws Exception {
    try (Postgres primary = Postgres.start();
        Postgres standby = primary.standby();
        LocalService own =
            new LocalService(Postgres.settings(primary.port(), standby.port()), QUIET)) {
      Api client = own.api();
      String run = client.submit("/v1/runs", ENDLESS.deepCopy().put("timeLimitSeconds", 3));
      client.awaitStatus(run, "running");

      primary.setReadOnly(true);
      client.post("/v1/runs", ENDLESS).problem(503);
      Api.eventually(() -> client.metric("heaplab_workers_busy") == 0);
      standby.promote();

      awaitHealth(client, 200);
      Api.eventually(
          () ->
              standby
                      .sql()
                      .sql("select count(*) from jobs where ended_at is null")
                      .query(Long.class)
                      .single()
                  == 0);
      assertThat(client.ended(run, "failed").at("/error/kind").asString()).isEqualTo("time_limit");
      assertThat(attempts(standby, run)).isOne();
      client.succeed("/v1/runs", Api.json(Api.SHORT).set("heap", Api.json("{'size': '8m'}")));
    }
  }
}
