-- A dump of what commit 0ed03e1 stored, without the endless run that kept the other jobs queued.
CREATE TABLE public.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE public.heaps (
    id character varying(32) NOT NULL,
    name character varying(63) NOT NULL,
    created_at bigint NOT NULL,
    definition text NOT NULL
);
CREATE TABLE public.input_chunks (
    input_id character varying(32) NOT NULL,
    ordinal integer NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.inputs (
    id character varying(32) NOT NULL,
    name character varying(255) NOT NULL,
    bytes bigint NOT NULL,
    sha256 character varying(64) NOT NULL,
    created_at bigint NOT NULL,
    description text NOT NULL
);
CREATE TABLE public.job_records (
    job_id character varying(32) NOT NULL,
    ordinal integer NOT NULL,
    content text NOT NULL
);
CREATE TABLE public.jobs (
    id character varying(32) NOT NULL,
    kind character varying(16) NOT NULL,
    status character varying(16) NOT NULL,
    sweep_id character varying(32),
    heap_id character varying(32),
    heap_name character varying(63),
    input_name character varying(255),
    attempt integer DEFAULT 0 NOT NULL,
    cancel_requested boolean DEFAULT false NOT NULL,
    progress double precision DEFAULT 0 NOT NULL,
    stored_bytes bigint NOT NULL,
    created_at bigint NOT NULL,
    started_at bigint,
    ended_at bigint,
    worker character varying(255),
    error text,
    warnings text NOT NULL,
    timing text,
    result text,
    definition text NOT NULL,
    echo text NOT NULL
);
CREATE TABLE public.scheduled_tasks (
    task_name character varying(100) NOT NULL,
    task_instance character varying(100) NOT NULL,
    task_data bytea,
    execution_time timestamp with time zone NOT NULL,
    picked boolean NOT NULL,
    picked_by character varying(255),
    last_success timestamp with time zone,
    last_failure timestamp with time zone,
    consecutive_failures integer,
    last_heartbeat timestamp with time zone,
    version bigint NOT NULL,
    priority smallint
);
INSERT INTO public.flyway_schema_history VALUES (1, '1', 'schema', 'SQL', 'V1__schema.sql', 17963140, 'heaplab', '2026-12-26 21:29:38.970324', 135, true);
INSERT INTO public.heaps VALUES ('066390237577453244', 'g1-flag', 1798320581605, '{"name":"g1-flag","jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m"}');
INSERT INTO public.heaps VALUES ('06639023777d441a16', 'g1-flag-concurrent', 1798320581737, '{"name":"g1-flag-concurrent","jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m","collector":"concurrent"}');
INSERT INTO public.heaps VALUES ('0663902378a02e0946', 'no-flags', 1798320581812, '{"name":"no-flags","size":"8m"}');
INSERT INTO public.heaps VALUES ('06639023794976627c', 'read-alike', 1798320581855, '{"name":"read-alike","jvmFlags":"java -XX:+UseSerialGC -Xms16m -Xmx16m -Xmn4m -jar app.jar"}');
INSERT INTO public.heaps VALUES ('0663902379e46ac8c0', 'new-size', 1798320581895, '{"name":"new-size","jvmFlags":"-XX:+UseSerialGC -Xms16m -Xmx16m -XX:NewSize=2m"}');
INSERT INTO public.heaps VALUES ('066390237abfd818ed', 'ps', 1798320581951, '{"name":"ps","jvmFlags":"java -Dapp.name=My App -XX:+UseG1GC -XX:+UseCondCardMark -Xmx64g -XX:SurvivorRatio=0 -Xmn2gb -jar app.jar"}');
INSERT INTO public.heaps VALUES ('066390237f5668d3f7', 'max-ram', 1798320582252, '{"name":"max-ram","jvmFlags":"-XX:MaxRAM=64m","youngSize":"48m"}');
INSERT INTO public.jobs VALUES ('066390239b3024bba8', 'sweep', 'queued', NULL, NULL, NULL, NULL, 0, false, 0, 1222, 1798320584091, NULL, NULL, NULL, NULL, '["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]', NULL, NULL, '{"heap":{"jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m"},"run":{"workload":{"type":"queue","steps":1000}},"vary":{"heap.cardSize":[128,512]}}', '{"heap":{"size":16777216,"collector":"generational","barrier":"card","compactHeaders":false,"youngSize":5592405,"survivorRatio":8,"maxTenuringThreshold":15,"targetSurvivorRatio":50,"deadRatio":5,"baseline":null,"orderings":{"referenceStore":"release","barrierFence":"seq_cst","stateLoad":"monotonic","stateStore":"monotonic","cardLoad":"monotonic","cardStore":"monotonic","markerFence":"seq_cst","referenceLoad":"acquire","markCas":"acq_rel","markCasFailure":"acquire","botStore":"release","botLoad":"acquire"},"jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m"},"run":{"workload":{"type":"queue","capacity":20000,"steps":1000,"payloadBytes":32,"unlink":false},"mode":"deterministic","seed":1,"mutators":1,"markers":1,"verify":false,"keepRoots":false,"timeLimitSeconds":600},"vary":{"heap.cardSize":[128,512]},"repeats":1,"objective":null}');
INSERT INTO public.jobs VALUES ('066390239b3024bba800000000', 'trial', 'queued', '066390239b3024bba8', NULL, NULL, NULL, 0, false, 0, 260, 1798320584091, NULL, NULL, NULL, NULL, '["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]', NULL, NULL, '{}', '{}');
INSERT INTO public.jobs VALUES ('0663902397b6cc75af', 'run', 'queued', NULL, NULL, NULL, NULL, 0, false, 0, 1122, 1798320583862, NULL, NULL, NULL, NULL, '["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]', NULL, NULL, '{"heap":{"jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m"},"workload":{"type":"queue","steps":1000}}', '{"heap":{"size":16777216,"cardSize":512,"collector":"generational","barrier":"card","compactHeaders":false,"youngSize":5592405,"survivorRatio":8,"maxTenuringThreshold":15,"targetSurvivorRatio":50,"deadRatio":5,"baseline":null,"orderings":{"referenceStore":"release","barrierFence":"seq_cst","stateLoad":"monotonic","stateStore":"monotonic","cardLoad":"monotonic","cardStore":"monotonic","markerFence":"seq_cst","referenceLoad":"acquire","markCas":"acq_rel","markCasFailure":"acquire","botStore":"release","botLoad":"acquire"},"jvmFlags":"-XX:+UseG1GC -Xms16m -Xmx16m"},"workload":{"type":"queue","capacity":20000,"steps":1000,"payloadBytes":32,"unlink":false},"mode":"deterministic","seed":1,"mutators":1,"markers":1,"verify":false,"keepRoots":false,"timeLimitSeconds":600}');
INSERT INTO public.jobs VALUES ('0663902399283deea4', 'run', 'queued', NULL, '066390237577453244', 'g1-flag', NULL, 0, false, 0, 547, 1798320583950, NULL, NULL, NULL, NULL, '["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]', NULL, NULL, '{"workload":{"type":"queue","steps":1000}}', '{"heap":"g1-flag","collector":"generational","workload":{"type":"queue","capacity":20000,"steps":1000,"payloadBytes":32,"unlink":false},"mode":"deterministic","seed":1,"mutators":1,"markers":1,"verify":false,"keepRoots":false,"timeLimitSeconds":600}');
INSERT INTO public.jobs VALUES ('066390239b3024bba800001000', 'trial', 'queued', '066390239b3024bba8', NULL, NULL, NULL, 0, false, 0, 260, 1798320584091, NULL, NULL, NULL, NULL, '["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]', NULL, NULL, '{}', '{}');
INSERT INTO public.jobs VALUES ('066390239cd068a84c', 'sweep', 'queued', NULL, NULL, NULL, NULL, 0, false, 0, 1220, 1798320584191, NULL, NULL, NULL, NULL, '["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector","jvmFlags: there is no -Xms, so a real heap would grow and shrink; simulated a heap of fixed size, as if -Xms were -Xmx","jvmFlags: no collector is named, which usually means G1; simulated the Serial collector"]', NULL, NULL, '{"run":{"workload":{"type":"queue","steps":1000}},"vary":{"heap.jvmFlags":["-XX:+UseG1GC -Xms16m -Xmx16m","-Xmx8m"],"heap.collector":[null]}}', '{"heap":{"cardSize":512,"collector":"generational","barrier":"card","compactHeaders":false,"survivorRatio":8,"maxTenuringThreshold":15,"targetSurvivorRatio":50,"deadRatio":5,"baseline":null,"orderings":{"referenceStore":"release","barrierFence":"seq_cst","stateLoad":"monotonic","stateStore":"monotonic","cardLoad":"monotonic","cardStore":"monotonic","markerFence":"seq_cst","referenceLoad":"acquire","markCas":"acq_rel","markCasFailure":"acquire","botStore":"release","botLoad":"acquire"}},"run":{"workload":{"type":"queue","capacity":20000,"steps":1000,"payloadBytes":32,"unlink":false},"mode":"deterministic","seed":1,"mutators":1,"markers":1,"verify":false,"keepRoots":false,"timeLimitSeconds":600},"vary":{"heap.jvmFlags":["-XX:+UseG1GC -Xms16m -Xmx16m","-Xmx8m"],"heap.collector":[null]},"repeats":1,"objective":null}');
INSERT INTO public.jobs VALUES ('066390239cd068a84c00000000', 'trial', 'queued', '066390239cd068a84c', NULL, NULL, NULL, 0, false, 0, 260, 1798320584191, NULL, NULL, NULL, NULL, '["jvmFlags: -XX:+UseG1GC is not modelled; simulated the Serial collector"]', NULL, NULL, '{}', '{}');
INSERT INTO public.jobs VALUES ('066390239cd068a84c00001000', 'trial', 'queued', '066390239cd068a84c', NULL, NULL, NULL, 0, false, 0, 260, 1798320584191, NULL, NULL, NULL, NULL, '["jvmFlags: there is no -Xms, so a real heap would grow and shrink; simulated a heap of fixed size, as if -Xms were -Xmx","jvmFlags: no collector is named, which usually means G1; simulated the Serial collector"]', NULL, NULL, '{}', '{}');
INSERT INTO public.scheduled_tasks VALUES ('job', '0663902397b6cc75af', NULL, '2026-12-26 21:29:43.871604+00', false, NULL, NULL, NULL, NULL, NULL, 1, 90);
INSERT INTO public.scheduled_tasks VALUES ('job', '066390239b3024bba800000000', NULL, '1970-01-01 00:00:00+00', false, NULL, NULL, NULL, NULL, NULL, 1, 10);
INSERT INTO public.scheduled_tasks VALUES ('job', '066390239b3024bba800001000', NULL, '1970-01-01 00:00:00.001+00', false, NULL, NULL, NULL, NULL, NULL, 1, 10);
INSERT INTO public.scheduled_tasks VALUES ('job', '066390239cd068a84c00000000', NULL, '1970-01-01 00:00:00+00', false, NULL, NULL, NULL, NULL, NULL, 1, 10);
INSERT INTO public.scheduled_tasks VALUES ('job', '066390239cd068a84c00001000', NULL, '1970-01-01 00:00:00.001+00', false, NULL, NULL, NULL, NULL, NULL, 1, 10);
ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY public.heaps
    ADD CONSTRAINT heaps_name_key UNIQUE (name);
ALTER TABLE ONLY public.heaps
    ADD CONSTRAINT heaps_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.input_chunks
    ADD CONSTRAINT input_chunks_pkey PRIMARY KEY (input_id, ordinal);
ALTER TABLE ONLY public.inputs
    ADD CONSTRAINT inputs_name_key UNIQUE (name);
ALTER TABLE ONLY public.inputs
    ADD CONSTRAINT inputs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.job_records
    ADD CONSTRAINT job_records_pkey PRIMARY KEY (job_id, ordinal);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.scheduled_tasks
    ADD CONSTRAINT scheduled_tasks_pkey PRIMARY KEY (task_name, task_instance);
CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);
CREATE INDEX jobs_by_heap ON public.jobs USING btree (heap_id, status, id);
CREATE INDEX jobs_by_kind ON public.jobs USING btree (kind, id);
CREATE INDEX jobs_by_status ON public.jobs USING btree (status, kind, stored_bytes);
CREATE INDEX jobs_by_sweep ON public.jobs USING btree (sweep_id, status);
CREATE INDEX scheduled_tasks_by_heartbeat ON public.scheduled_tasks USING btree (last_heartbeat);
CREATE INDEX scheduled_tasks_by_turn ON public.scheduled_tasks USING btree (priority DESC, execution_time);
ALTER TABLE ONLY public.job_records
    ADD CONSTRAINT job_records_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_sweep_id_fkey FOREIGN KEY (sweep_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
