-- One schema for SQLite and PostgreSQL. HeapLab's times are milliseconds since the epoch, and its
-- text columns hold JSON. A definition is a request as it was sent; an echo has the defaults filled in.

create table heaps (
  id         varchar(32) primary key,
  name       varchar(63) not null unique,
  created_at bigint not null,
  definition text not null
);

create table jobs (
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
create index jobs_by_kind on jobs (kind, id);
create index jobs_by_status on jobs (status, kind, stored_bytes);
create index jobs_by_sweep on jobs (sweep_id, status);
create index jobs_by_heap on jobs (heap_id, status, id);

create table job_records (
  job_id  varchar(32) not null references jobs (id) on delete cascade,
  ordinal integer not null,
  content text not null,
  primary key (job_id, ordinal)
);

create table inputs (
  id          varchar(32) primary key,
  name        varchar(255) not null unique,
  bytes       bigint not null,
  sha256      varchar(64) not null,
  created_at  bigint not null,
  description text not null
);

-- How an input reaches other machines. It stays empty on SQLite.
create table input_chunks (
  input_id varchar(32) not null,
  ordinal  integer not null,
  content  bytea not null,
  primary key (input_id, ordinal)
);

-- db-scheduler's table.
create table scheduled_tasks (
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
create index scheduled_tasks_by_turn on scheduled_tasks (priority desc, execution_time asc);
create index scheduled_tasks_by_heartbeat on scheduled_tasks (last_heartbeat);
