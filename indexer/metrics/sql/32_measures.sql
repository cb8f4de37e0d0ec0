-- The measures of quality, and the sums of each run that they are made from.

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
    moved AS (
        INSERT INTO store.motion
        SELECT of_run, ROW(instrument_id, tracked_ms, path, sudden, NULL, NULL, NULL, NULL, NULL, NULL)::store.motion_sums
          FROM total WHERE tracked_ms IS NOT NULL)
    INSERT INTO store.presence
    SELECT instrument_id, of_run, store.smoothed(spans, bridge_ms, 0), instances
      FROM total,
   LATERAL (SELECT coalesce(range_agg(span), '{}') AS spans FROM unnest(seen) of_track, unnest(of_track) span) joined;
    UPDATE store.movement m SET instrument_id = t.instrument_id FROM store.track t
     WHERE m.run_id = of_run AND (t.run_id, t.track_id) = (of_run, m.track_id) AND m.instrument_id <> t.instrument_id;
END $$;

-- Stores when a complete run saw each instrument, how the tips moved, and which stretches were analysed.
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
        SELECT frame_index, state, int8range(CASE WHEN sample > 0 THEN time_ms ELSE 0 END,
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
    UPDATE store.run SET (analysed_ms, outside_ms, unreadable_ms) = (
           SELECT range_agg(span) FILTER (WHERE state = store.state_surgery()),
                  range_agg(span) FILTER (WHERE state = store.state_out_of_body()),
                  range_agg(span) FILTER (WHERE state = store.state_unreadable()) FROM sample)
     WHERE run_id = of_run;
    PERFORM store.sum_by_instrument(of_run);
END $$;

CREATE OR REPLACE FUNCTION archive.measures_between(of_operation text, from_ms bigint, to_ms bigint)
RETURNS TABLE (instrument text, analysed_ms bigint, in_use_ms bigint, idle_ms bigint, changes bigint,
               tracked_ms bigint, path_length real, mean_speed real, sudden_movements bigint, coordination real,
               sparc real, ldlj real, needs_fps int)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET plan_cache_mode = force_generic_plan AS $$
#variable_conflict use_column
DECLARE
    o store.operation;
    asked constant int8multirange := int8multirange(int8range(from_ms, to_ms));
    analysed int8multirange;
BEGIN
    SELECT * INTO o FROM store.shown_operation WHERE pseudonym = of_operation;
    analysed := o.analysed_ms * asked;
    IF analysed IS NULL OR isempty(analysed) THEN
        RETURN;
    END IF;
    RETURN QUERY
    WITH used AS (
        SELECT instrument_id, span FROM store.usage, unnest(used_ms * asked) span WHERE operation_id = o.operation_id),
    part AS (
        SELECT run_id, from_ms - offset_ms AS own_from, to_ms - offset_ms AS own_to,
               from_ms <= offset_ms AND to_ms >= offset_ms + duration_ms AS is_whole
          FROM store.part
         WHERE operation_id = o.operation_id AND run_id IS NOT NULL AND o.sample_rate >= store.min_motion_rate()
           AND offset_ms < to_ms AND offset_ms + duration_ms > from_ms),
    motion AS (
        SELECT m.* FROM part p,
        LATERAL (SELECT (sums).* FROM store.motion WHERE run_id = p.run_id AND p.is_whole
                  UNION ALL
                 SELECT * FROM store.sum_motion(p.run_id, p.own_from, p.own_to) WHERE NOT p.is_whole) m),
    -- 0 stands for all instruments together.
    moved AS (
        SELECT CASE WHEN grouping(instrument_id) = 1 THEN 0 ELSE instrument_id END AS id, sum(tracked_ms) AS tracked_ms,
               sum(path) AS path, sum(sudden) AS sudden,
               CASE WHEN sum(pairs) >= store.min_coordination_frames()
               THEN (sum(pairs) * sum(products) - sum(left_sum) * sum(right_sum)) / nullif(sqrt(greatest(
                   (sum(pairs) * sum(left_squares) - sum(left_sum) ^ 2) *
                   (sum(pairs) * sum(right_squares) - sum(right_sum) ^ 2), 0)), 0) END AS coordination
          FROM motion GROUP BY ROLLUP (instrument_id)),
    smooth AS (
        SELECT coalesce(instrument_id, 0) AS id, percentile_cont(0.5) WITHIN GROUP (ORDER BY sparc) AS sparc,
               percentile_cont(0.5) WITHIN GROUP (ORDER BY ldlj) AS ldlj
          FROM part p JOIN store.movement USING (run_id)
         WHERE start_ms >= p.own_from AND end_ms <= p.own_to AND o.sample_rate >= store.min_smoothness_rate()
         GROUP BY ROLLUP (instrument_id)),
    seen AS (
        SELECT coalesce(instrument_id, 0) AS id, coalesce(range_agg(span), '{}') AS spans
          FROM used GROUP BY ROLLUP (instrument_id)),
    event AS (
        SELECT comes AND NOT lag(comes) OVER w AND instrument_id <> lag(instrument_id) OVER w AS is_change
          FROM used, LATERAL (VALUES (lower(span), true), (upper(span), false)) e (at_ms, comes)
        WINDOW w AS (ORDER BY at_ms, comes, instrument_id))
    SELECT n.name, store.length_of(analysed), store.length_of(s.spans),
           CASE WHEN id = 0 THEN store.length_of(analysed - s.spans) END,
           CASE WHEN id = 0 THEN (SELECT count(*) FROM event WHERE is_change) END,
           m.tracked_ms::bigint, m.path::real, (m.path * 1000 / m.tracked_ms)::real, m.sudden::bigint,
           m.coordination::real, h.sparc::real, h.ldlj::real,
           CASE WHEN o.sample_rate < store.min_motion_rate() THEN store.motion_fps()
                WHEN o.sample_rate < store.min_smoothness_rate() THEN store.smoothness_fps() END
      FROM seen s
      LEFT JOIN moved m USING (id)
      LEFT JOIN smooth h USING (id)
      LEFT JOIN store.instrument n ON n.instrument_id = id
     ORDER BY id;
END $$;
COMMENT ON FUNCTION archive.measures_between IS
    'The rows of archive.measures, for any stretch of an operation.';

CREATE OR REPLACE VIEW archive.measures AS
SELECT i.operation, i.interval_name, m.*
  FROM archive.intervals i, archive.measures_between(i.operation, i.start_ms, i.end_ms) m;
COMMENT ON VIEW archive.measures IS
    'For each interval, a row for each instrument in use, and one with a null instrument for all together. A null measure is unknown or withheld, and never 0.';
