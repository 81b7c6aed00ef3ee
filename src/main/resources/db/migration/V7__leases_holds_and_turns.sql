-- A worker of an earlier release checks no schema, and may still be running. It would delete the
-- tickets whose tasks it does not know, and end sweeps by its own rules. It needs these two names to
-- take a ticket, and to read, start or end a job.
alter table scheduled_tasks rename to tickets;
alter table jobs rename column progress to fraction_done;

-- The one row that says which server may write. It is used only on PostgreSQL.
create table server_lease (
  -- New with each server that takes the lease.
  epoch          varchar(32) not null,
  -- The schema that this server has, or is migrating to.
  schema_version varchar(50) not null,
  -- Null once the server has left.
  renewed_at     timestamp with time zone
);
insert into server_lease values ('', '7', null);

-- The inputs that a job names. None of them can be deleted before the job has ended.
create table job_inputs (
  job_id   varchar(32) not null references jobs (id) on delete cascade,
  input_id varchar(32) not null,
  primary key (job_id, input_id)
);
create index job_inputs_by_input on job_inputs (input_id);
alter table jobs drop column input_name;

-- The attempts whose instance died. One that was handed back does not count.
alter table jobs add column cut_offs integer not null default 0;

-- A trial has its place in its parent's line until it is cancelled, and the ticket that claimed it.
alter table jobs add column place integer;
alter table jobs add column ticket varchar(100);
create index jobs_in_line on jobs (sweep_id, place) where place is not null and ticket is null;
create index jobs_by_ticket on jobs (ticket) where ticket is not null;

-- A trial's id ended with five digits for its point and three for its repeat.
update jobs
   set place = cast(substr(id, 24, 3) as integer) * 100000 + cast(substr(id, 19, 5) as integer)
 where kind = 'trial' and status in ('queued', 'running');

-- A sweep now has one ticket, in place of one for each trial. The due time is in 1970 on both
-- databases: as a date on PostgreSQL, and as milliseconds on SQLite.
insert into tickets (task_name, task_instance, execution_time, picked, version, priority)
select 'turn', id || ':0', '19700101', false, 1, 10
  from jobs where kind = 'sweep' and status in ('queued', 'running');
delete from tickets
 where task_name = 'job' and task_instance not in (select id from jobs where kind in ('run', 'check'));
update tickets
   set task_name = 'single', picked = false, picked_by = null, last_heartbeat = null
 where task_name = 'job';
