-- The sums of each run, from which the timelines and the measures of quality are made.

-- Adds up the sums of a run's tracks by instrument. It reads no instance, so renaming tracks is quick.
CREATE OR REPLACE FUNCTION store.sum_by_instrument(of_run int) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    bridge_ms int;
BEGIN
    SELECT (spec ->> 'bridge_seconds')::float * 1000 INTO bridge_ms
      FROM store.run JOIN store.recipe USING (recipe_id) WHERE run_id = of_run;
    DELETE FROM store.presence WHERE run_id = of_run;
    DELETE FROM store.motion WHERE run_id = of_run AND (sums).instrument_id IS NOT NULL;
    WITH total AS MATERIALIZED (
        SELECT instrument_id, array_agg(seen_ms) AS seen, sum(instances) AS instances,
               sum(tracked_ms) AS tracked_ms, sum(path ORDER BY track_id) AS path, sum(sudden) AS sudden
          FROM store.track_sums s,
       LATERAL (SELECT instrument_id FROM store.track t WHERE t.run_id = of_run AND t.track_id = s.track_id OFFSET 0) t
         WHERE run_id = of_run GROUP BY instrument_id),
    measured AS (
        SELECT (SELECT instrument_id FROM store.track t WHERE t.run_id = of_run AND t.track_id = j.track_id),
               range_agg(int8range(start_ms, end_ms)) AS measured_ms
          FROM store.trajectory j WHERE run_id = of_run GROUP BY 1),
    moved AS (
        INSERT INTO store.motion
        SELECT of_run, ROW(instrument_id, tracked_ms, path, sudden, NULL, NULL, NULL, NULL, NULL, NULL)::store.motion_sums,
               measured_ms
          FROM total JOIN measured USING (instrument_id))
    INSERT INTO store.presence
    SELECT instrument_id, of_run, store.smoothed(spans, bridge_ms, 0), instances
      FROM total,
   LATERAL (SELECT coalesce(range_agg(span), '{}') AS spans FROM unnest(seen) of_track, unnest(of_track) span) joined;
    UPDATE store.movement m SET instrument_id = t.instrument_id FROM store.track t
     WHERE m.run_id = of_run AND (t.run_id, t.track_id) = (of_run, m.track_id) AND m.instrument_id <> t.instrument_id;
END $$;

-- Stores when a complete run saw each instrument, how they moved, and which stretches were analysed.
-- A sample stands for the time until the next one.
CREATE OR REPLACE FUNCTION store.summarise_run(of_run int) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    run_end_ms int;
    bridge_ms int;
BEGIN
    SELECT end_ms, (spec ->> 'bridge_seconds')::float * 1000 INTO run_end_ms, bridge_ms
      FROM store.run JOIN store.recipe USING (recipe_id) WHERE run_id = of_run;
    DELETE FROM store.track_sums WHERE run_id = of_run;
    DELETE FROM store.motion WHERE run_id = of_run;
    WITH sample AS MATERIALIZED (
        SELECT frame_index, time_ms, state, int8range(CASE WHEN sample > 0 THEN time_ms ELSE 0 END,
                                             lead(time_ms, 1, run_end_ms) OVER (ORDER BY sample)) AS span
          FROM store.sample WHERE run_id = of_run),
    moved AS MATERIALIZED (SELECT * FROM store.sum_track_motion(of_run, 0, run_end_ms)),
    hands AS (INSERT INTO store.motion SELECT of_run, sums FROM moved WHERE track_id IS NULL),
    -- The lateral join keeps this linear, although a new run has no statistics yet.
    seen AS (
        SELECT track_id, count(*) AS instances, store.smoothed(range_agg(span), bridge_ms, 0) AS seen_ms
          FROM sample s,
       LATERAL (SELECT track_id FROM store.instance WHERE run_id = of_run AND frame_index = s.frame_index OFFSET 0) i
         GROUP BY track_id),
    tracks AS (
        INSERT INTO store.track_sums (run_id, track_id, instances, seen_ms, tracked_ms, path, sudden)
        SELECT of_run, track_id, instances, seen_ms, (sums).tracked_ms, (sums).path, (sums).sudden
          FROM seen FULL JOIN moved USING (track_id) WHERE track_id IS NOT NULL)
    UPDATE store.run SET (frame_rate, analysed_ms, outside_ms, unreadable_ms) = (
           SELECT max(frame_index) * 1000.0 / nullif(max(time_ms), 0),
                  range_agg(span) FILTER (WHERE state = store.state_surgery()),
                  range_agg(span) FILTER (WHERE state = store.state_out_of_body()),
                  range_agg(span) FILTER (WHERE state = store.state_unreadable()) FROM sample)
     WHERE run_id = of_run;
    PERFORM store.sum_by_instrument(of_run);
END $$;
