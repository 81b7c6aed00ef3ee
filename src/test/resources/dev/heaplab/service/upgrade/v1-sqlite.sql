-- A dump of what commit 0ed03e1 stored, without the endless run that kept the other jobs queued.
CREATE TABLE IF NOT EXISTS "flyway_schema_history" (
    "installed_rank" INT NOT NULL PRIMARY KEY,
    "version" VARCHAR(50),
    "description" VARCHAR(200) NOT NULL,
    "type" VARCHAR(20) NOT NULL,
    "script" VARCHAR(1000) NOT NULL,
    "checksum" INT,
    "installed_by" VARCHAR(100) NOT NULL,
    "installed_on" TEXT NOT NULL DEFAULT (strftime('%Y-%m-%d %H:%M:%f','now')),
    "execution_time" INT NOT NULL,
    "success" BOOLEAN NOT NULL
);
INSERT INTO flyway_schema_history VALUES(1,'1','schema','SQL','V1__schema.sql',17963140,'','2026-12-26 21:29:25.398',12,1);
CREATE TABLE heaps (
  id         varchar(32) primary key,
  name       varchar(63) not null unique,
  created_at bigint not null,
  definition text not null
);
INSERT INTO heaps VALUES('06639022b019ab7b23','g1-flag',1798320568671,'{"name":"g1-flag","jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m"}');
INSERT INTO heaps VALUES('06639022b20a3cc5fb','g1-flag-concurrent',1798320568797,'{"name":"g1-flag-concurrent","jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m","collector":"concurrent"}');
INSERT INTO heaps VALUES('06639022b38127d539','no-flags',1798320568893,'{"name":"no-flags","size":"8m"}');
INSERT INTO heaps VALUES('06639022b491da4279','read-alike',1798320568963,'{"name":"read-alike","jvmFlags":"java -XX:+UseSerialGC -Xms16m -Xmx16m -Xmn4m -jar app.jar"}');
INSERT INTO heaps VALUES('06639022b58a6905cc','new-size',1798320569027,'{"name":"new-size","jvmFlags":"-XX:+UseSerialGC -Xms16m -Xmx16m -XX:NewSize=2m"}');
INSERT INTO heaps VALUES('06639022b6ab5bef83','ps',1798320569101,'{"name":"ps","jvmFlags":"java -Dapp.name=My App -XX:+UseG1GC -XX:+UseCondCardMark -Xmx64g -XX:SurvivorRatio=0 -Xmn2gb -jar app.jar"}');
INSERT INTO heaps VALUES('06639022b94fe2173b','max-ram',1798320569274,'{"name":"max-ram","jvmFlags":"-XX:MaxRAM=64m","youngSize":"48m"}');
CREATE TABLE jobs (
  id               varchar(32) primary key,
  kind             varchar(16) not null,
  status           varchar(16) not null,
  sweep_id         varchar(32) references jobs (id) on delete cascade,
  heap_id          varchar(32),
  heap_name        varchar(63),
  input_name       varchar(255),
  -- Raised by each start. Only the latest attempt may write, so a result is recorded once.
  attempt          integer not null default 0,
  cancel_requested boolean not null default false,
  progress         double precision not null default 0,
  stored_bytes     bigint not null,
  created_at       bigint not null,
  started_at       bigint,
  ended_at         bigint,
  worker           varchar(255),
  error            text,
  warnings         text not null,
  timing           text,
  result           text,
  definition       text not null,
  echo             text not null
);
INSERT INTO jobs VALUES('06639022d02bffa0d1','run','queued',NULL,NULL,NULL,NULL,0,0,0.0,1122,1798320570773,NULL,NULL,NULL,NULL,'["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]',NULL,NULL,'{"heap":{"jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m"},"workload":{"type":"queue","steps":1000}}','{"heap":{"size":16777216,"cardSize":512,"collector":"generational","barrier":"card","compactHeaders":false,"youngSize":5592405,"survivorRatio":8,"maxTenuringThreshold":15,"targetSurvivorRatio":50,"deadRatio":5,"baseline":null,"orderings":{"referenceStore":"release","barrierFence":"seq_cst","stateLoad":"monotonic","stateStore":"monotonic","cardLoad":"monotonic","cardStore":"monotonic","markerFence":"seq_cst","referenceLoad":"acquire","markCas":"acq_rel","markCasFailure":"acquire","botStore":"release","botLoad":"acquire"},"jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m"},"workload":{"type":"queue","capacity":20000,"steps":1000,"payloadBytes":32,"unlink":false},"mode":"deterministic","seed":1,"mutators":1,"markers":1,"verify":false,"keepRoots":false,"timeLimitSeconds":600}');
INSERT INTO jobs VALUES('06639022d1157d221e','run','queued',NULL,'06639022b019ab7b23','g1-flag',NULL,0,0,0.0,547,1798320570833,NULL,NULL,NULL,NULL,'["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]',NULL,NULL,'{"workload":{"type":"queue","steps":1000}}','{"heap":"g1-flag","collector":"generational","workload":{"type":"queue","capacity":20000,"steps":1000,"payloadBytes":32,"unlink":false},"mode":"deterministic","seed":1,"mutators":1,"markers":1,"verify":false,"keepRoots":false,"timeLimitSeconds":600}');
INSERT INTO jobs VALUES('06639022d2807fc8b5','sweep','queued',NULL,NULL,NULL,NULL,0,0,0.0,1222,1798320570929,NULL,NULL,NULL,NULL,'["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]',NULL,NULL,'{"heap":{"jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m"},"run":{"workload":{"type":"queue","steps":1000}},"vary":{"heap.cardSize":[128,512]}}','{"heap":{"size":16777216,"collector":"generational","barrier":"card","compactHeaders":false,"youngSize":5592405,"survivorRatio":8,"maxTenuringThreshold":15,"targetSurvivorRatio":50,"deadRatio":5,"baseline":null,"orderings":{"referenceStore":"release","barrierFence":"seq_cst","stateLoad":"monotonic","stateStore":"monotonic","cardLoad":"monotonic","cardStore":"monotonic","markerFence":"seq_cst","referenceLoad":"acquire","markCas":"acq_rel","markCasFailure":"acquire","botStore":"release","botLoad":"acquire"},"jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m"},"run":{"workload":{"type":"queue","capacity":20000,"steps":1000,"payloadBytes":32,"unlink":false},"mode":"deterministic","seed":1,"mutators":1,"markers":1,"verify":false,"keepRoots":false,"timeLimitSeconds":600},"vary":{"heap.cardSize":[128,512]},"repeats":1,"objective":null}');
INSERT INTO jobs VALUES('06639022d2807fc8b500000000','trial','queued','06639022d2807fc8b5',NULL,NULL,NULL,0,0,0.0,260,1798320570929,NULL,NULL,NULL,NULL,'["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]',NULL,NULL,'{}','{}');
INSERT INTO jobs VALUES('06639022d2807fc8b500001000','trial','queued','06639022d2807fc8b5',NULL,NULL,NULL,0,0,0.0,260,1798320570929,NULL,NULL,NULL,NULL,'["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]',NULL,NULL,'{}','{}');
INSERT INTO jobs VALUES('06639022d3bb5c823c','sweep','queued',NULL,NULL,NULL,NULL,0,0,0.0,1220,1798320571007,NULL,NULL,NULL,NULL,'["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector","jvmFlags: there is no -Xms, so a real heap would grow and shrink; simulated a heap of fixed size, as if -Xms were -Xmx","jvmFlags: no collector is named, which usually means G1; simulated the Serial collector"]',NULL,NULL,'{"run":{"workload":{"type":"queue","steps":1000}},"vary":{"heap.jvmFlags":["-XX:+UseG1GC -Xms16m -Xmx16m","-Xmx8m"],"heap.collector":[null]}}','{"heap":{"cardSize":512,"collector":"generational","barrier":"card","compactHeaders":false,"survivorRatio":8,"maxTenuringThreshold":15,"targetSurvivorRatio":50,"deadRatio":5,"baseline":null,"orderings":{"referenceStore":"release","barrierFence":"seq_cst","stateLoad":"monotonic","stateStore":"monotonic","cardLoad":"monotonic","cardStore":"monotonic","markerFence":"seq_cst","referenceLoad":"acquire","markCas":"acq_rel","markCasFailure":"acquire","botStore":"release","botLoad":"acquire"}},"run":{"workload":{"type":"queue","capacity":20000,"steps":1000,"payloadBytes":32,"unlink":false},"mode":"deterministic","seed":1,"mutators":1,"markers":1,"verify":false,"keepRoots":false,"timeLimitSeconds":600},"vary":{"heap.jvmFlags":["-XX:+UseG1GC -Xms16m -Xmx16m","-Xmx8m"],"heap.collector":[null]},"repeats":1,"objective":null}');
INSERT INTO jobs VALUES('06639022d3bb5c823c00000000','trial','queued','06639022d3bb5c823c',NULL,NULL,NULL,0,0,0.0,260,1798320571007,NULL,NULL,NULL,NULL,'["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]',NULL,NULL,'{}','{}');
INSERT INTO jobs VALUES('06639022d3bb5c823c00001000','trial','queued','06639022d3bb5c823c',NULL,NULL,NULL,0,0,0.0,260,1798320571007,NULL,NULL,NULL,NULL,'["jvmFlags: there is no -Xms, so a real heap would grow and shrink; simulated a heap of fixed size, as if -Xms were -Xmx","jvmFlags: no collector is named, which usually means G1; simulated the Serial collector"]',NULL,NULL,'{}','{}');
CREATE TABLE job_records (
  job_id  varchar(32) not null references jobs (id) on delete cascade,
  ordinal integer not null,
  content text not null,
  primary key (job_id, ordinal)
);
CREATE TABLE inputs (
  id          varchar(32) primary key,
  name        varchar(255) not null unique,
  bytes       bigint not null,
  sha256      varchar(64) not null,
  created_at  bigint not null,
  description text not null
);
CREATE TABLE input_chunks (
  input_id varchar(32) not null,
  ordinal  integer not null,
  content  bytea not null,
  primary key (input_id, ordinal)
);
CREATE TABLE scheduled_tasks (
  task_name            varchar(100) not null,
  task_instance        varchar(100) not null,
  task_data            bytea,
  execution_time       timestamp with time zone not null,
  picked               boolean not null,
  picked_by            varchar(255),
  last_success         timestamp with time zone,
  last_failure         timestamp with time zone,
  consecutive_failures integer,
  last_heartbeat       timestamp with time zone,
  version              bigint not null,
  priority             smallint,
  primary key (task_name, task_instance)
);
INSERT INTO scheduled_tasks VALUES('job','06639022d02bffa0d1',NULL,1798320570774,0,NULL,NULL,NULL,NULL,NULL,1,90);
INSERT INTO scheduled_tasks VALUES('job','06639022d2807fc8b500000000',NULL,0,0,NULL,NULL,NULL,NULL,NULL,1,10);
INSERT INTO scheduled_tasks VALUES('job','06639022d2807fc8b500001000',NULL,1,0,NULL,NULL,NULL,NULL,NULL,1,10);
INSERT INTO scheduled_tasks VALUES('job','06639022d3bb5c823c00000000',NULL,0,0,NULL,NULL,NULL,NULL,NULL,1,10);
INSERT INTO scheduled_tasks VALUES('job','06639022d3bb5c823c00001000',NULL,1,0,NULL,NULL,NULL,NULL,NULL,1,10);
CREATE INDEX "flyway_schema_history_s_idx" ON "flyway_schema_history" ("success");
CREATE INDEX jobs_by_kind on jobs (kind, id);
CREATE INDEX jobs_by_status on jobs (status, kind, stored_bytes);
CREATE INDEX jobs_by_sweep on jobs (sweep_id, status);
CREATE INDEX jobs_by_heap on jobs (heap_id, status, id);
CREATE INDEX scheduled_tasks_by_turn on scheduled_tasks (priority desc, execution_time asc);
CREATE INDEX scheduled_tasks_by_heartbeat on scheduled_tasks (last_heartbeat);
