-- The large tables are partitioned by run. Nothing here names them, so a migration can add one and change no more.

-- A purge rewrites one partition at a time, so each must stay small enough to copy.
CREATE OR REPLACE FUNCTION store.runs_per_partition() RETURNS int LANGUAGE sql IMMUTABLE RETURN 250;

CREATE OR REPLACE FUNCTION store.first_run_of_partition(run_id int) RETURNS int LANGUAGE sql IMMUTABLE
RETURN run_id / store.runs_per_partition() * store.runs_per_partition();

-- Every table that holds rows of a run. Those that are not partitioned have a foreign key to store.run.
CREATE OR REPLACE VIEW store.run_table AS
SELECT c.relname::text AS name, c.relkind = 'p' AS is_partitioned,
       EXISTS (SELECT FROM pg_catalog.pg_attribute f WHERE f.attrelid = c.oid AND f.attname = 'frame_index')
       AS has_frame_index
  FROM pg_catalog.pg_class c
  JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
  JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid
 WHERE n.nspname = 'store' AND a.attname = 'run_id' AND c.relkind IN ('r', 'p') AND NOT c.relispartition
   AND c.relname NOT IN ('run', 'part');

-- It uses ATTACH, because CREATE ... PARTITION OF would wait behind any running query.
CREATE OR REPLACE FUNCTION store.ensure_partitions(run_id int) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    first_run constant int := store.first_run_of_partition(run_id);
    parent text;
    child text;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('store.ensure_partitions'));
    FOR parent IN SELECT name FROM store.run_table WHERE is_partitioned ORDER BY name LOOP
        child := parent || '_' || first_run;
        CONTINUE WHEN EXISTS (SELECT FROM pg_tables WHERE schemaname = 'store' AND tablename = child);
        EXECUTE format('CREATE TABLE store.%I (LIKE store.%I INCLUDING ALL)', child, parent);
        EXECUTE format('ALTER TABLE store.%I ATTACH PARTITION store.%I FOR VALUES FROM (%s) TO (%s)',
                       parent, child, first_run, first_run + store.runs_per_partition());
    END LOOP;
END $$;

-- Partitioned tables have no foreign keys, because checking them would slow COPY. This trigger deletes their rows.
CREATE OR REPLACE FUNCTION store.delete_rows_of_run() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    runs constant int[] := ARRAY(SELECT run_id FROM deleted);
    parent text;
BEGIN
    IF runs = '{}' THEN
        RETURN NULL;
    END IF;
    FOR parent IN SELECT name FROM store.run_table WHERE is_partitioned ORDER BY name LOOP
        EXECUTE format('DELETE FROM store.%I WHERE run_id = ANY($1)', parent) USING runs;
    END LOOP;
    INSERT INTO store.hollow_partition SELECT DISTINCT store.first_run_of_partition(run_id) FROM deleted;
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER delete_rows AFTER DELETE ON store.run REFERENCING OLD TABLE AS deleted
   FOR EACH STATEMENT EXECUTE FUNCTION store.delete_rows_of_run();

-- Deletes all that a run has stored about these frames, except for the samples themselves.
CREATE OR REPLACE FUNCTION store.delete_rows_of_frames(of_run int, frame_indexes int[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    parent text;
BEGIN
    FOR parent IN SELECT name FROM store.run_table WHERE has_frame_index ORDER BY name LOOP
        EXECUTE format('DELETE FROM store.%I WHERE run_id = $1 AND frame_index = ANY($2)', parent)
          USING of_run, frame_indexes;
    END LOOP;
END $$;
