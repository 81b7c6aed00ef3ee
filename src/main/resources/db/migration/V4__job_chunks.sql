-- A document that is too long for its job's row is kept here, and its column holds only an outline.
create table job_chunks (
  job_id  varchar(32) not null references jobs (id) on delete cascade,
  part    varchar(16) not null,
  ordinal integer not null,
  content bytea not null,
  primary key (job_id, part, ordinal)
);

-- The size of the text in job_chunks; 0 if the column holds the whole document.
alter table jobs add column definition_bytes bigint not null default 0;
alter table jobs add column echo_bytes bigint not null default 0;
alter table jobs add column result_bytes bigint not null default 0;

-- Failures now count towards giving a job up, and the earlier ones were for want of this table.
update scheduled_tasks set consecutive_failures = 0;
