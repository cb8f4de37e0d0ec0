-- The measures of quality. Distances are in field diameters, with the camera's motion taken out.

-- Each tip that the first pass found. It has a distance where its track had one in the sample just before.
CREATE FUNCTION store.steps(run int, from_ms bigint, to_ms bigint)
RETURNS TABLE (frame_index int, time_ms int, track_id int, instrument_id smallint, x real, y real, side real,
               step_ms int, distance float, speed float)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog AS $$
SELECT frame_index, time_ms, track_id, instrument_id, x / diameter, y / diameter, side, step_ms, distance,
       distance * 1000 / step_ms
  FROM (SELECT *, CASE WHEN follows THEN time_ms - before_ms END AS step_ms,
               CASE WHEN follows THEN sqrt(
                   (x - camera_dx - camera_zoom * (cos(camera_roll) * before_x - sin(camera_roll) * before_y)) ^ 2 +
                   (y - camera_dy - camera_zoom * (sin(camera_roll) * before_x + cos(camera_roll) * before_y)) ^ 2) / diameter
               END AS distance
          FROM (SELECT f.*, i.track_id, i.instrument_id, i.side, i.x - f.field_x AS x, i.y - f.field_y AS y,
                       lag(i.x) OVER w - f.field_x AS before_x, lag(i.y) OVER w - f.field_y AS before_y,
                       lag(f.time_ms) OVER w AS before_ms,
                       lag(f.sample) OVER w = f.sample - 1 AND f.camera_dx IS NOT NULL AS follows
                  FROM store.sample f,
               LATERAL (SELECT track_id, (tip_x0::float + tip_x1) / 2 AS x, (tip_y0::float + tip_y1) / 2 AS y,
                               (x0::float + x1) / 2 AS side,
                               (SELECT instrument_id FROM store.track t WHERE t.run_id = run AND t.track_id = i.track_id)
                          FROM store.instance i
                         WHERE i.run_id = run AND i.frame_index = f.frame_index AND tip_x0 IS NOT NULL AND NOT recovered
                        OFFSET 0) i
                 WHERE f.run_id = run AND f.chunk_last_ms >= from_ms AND f.chunk_first_ms < to_ms
                   AND f.time_ms >= from_ms AND f.time_ms < to_ms AND f.diameter > 0
                   AND i.instrument_id <> (SELECT instrument_id FROM store.instrument WHERE name = 'Specimen-Bag')
                WINDOW w AS (PARTITION BY i.track_id ORDER BY f.sample)) tips) stepped
$$;

-- Sums that can be added over runs. The row without an instrument has those of the two hands' speeds.
CREATE TYPE store.motion_sums AS (
    instrument_id smallint, tracked_ms bigint, path float, sudden bigint,
    pairs float, left_sum float, right_sum float, left_squares float, right_squares float, products float
);

CREATE FUNCTION store.sum_motion(run int, from_ms bigint, to_ms bigint) RETURNS SETOF store.motion_sums
LANGUAGE sql STABLE AS $$
WITH step AS MATERIALIZED (
    SELECT *, speed > 0.5 AND lag(speed) OVER (PARTITION BY track_id ORDER BY frame_index) <= 0.5 AS is_sudden
      FROM store.steps(run, from_ms, to_ms)),
hands AS (
    SELECT (array_agg(speed ORDER BY side))[1] AS l, (array_agg(speed ORDER BY side DESC))[1] AS r
      FROM step WHERE speed IS NOT NULL GROUP BY frame_index HAVING count(*) > 1)
-- A tip's box trembles, so a resting tip adds no path.
SELECT instrument_id, sum(step_ms), coalesce(sum(distance) FILTER (WHERE speed >= 0.05), 0), count(*) FILTER (WHERE is_sudden),
       NULL::float, NULL::float, NULL::float, NULL::float, NULL::float, NULL::float
  FROM step WHERE speed IS NOT NULL GROUP BY instrument_id
 UNION ALL
SELECT NULL, NULL, NULL, NULL, count(*), sum(l), sum(r), sum(l * l), sum(r * r), sum(l * r) FROM hands
$$;

-- Of whole runs, so that comparing an operation with a thousand others reads no instance.
CREATE TABLE store.motion (run_id int NOT NULL REFERENCES store.run ON DELETE CASCADE, sums store.motion_sums NOT NULL);
CREATE INDEX ON store.motion (run_id);

-- Smoothness needs a Fourier transform, so Python works it out when a run with enough samples completes.
CREATE TABLE store.movement (
    run_id        int NOT NULL REFERENCES store.run ON DELETE CASCADE,
    instrument_id smallint NOT NULL,
    start_ms      int NOT NULL,
    end_ms        int NOT NULL,
    sparc         real NOT NULL,
    ldlj          real NOT NULL
);
CREATE INDEX ON store.movement (run_id);

CREATE FUNCTION archive.measures_between(of_operation text, from_ms bigint, to_ms bigint)
RETURNS TABLE (instrument text, analysed_ms bigint, in_use_ms bigint, idle_ms bigint, changes bigint,
               tracked_ms bigint, path_length real, mean_speed real, sudden_movements bigint, coordination real,
               sparc real, ldlj real, needs_fps int)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog SET plan_cache_mode = force_generic_plan AS $$
#variable_conflict use_column
DECLARE
    o store.operation;
    asked constant int8multirange := int8multirange(int8range(from_ms, to_ms));
    analysed int8multirange;
BEGIN
    SELECT * INTO o FROM store.operation WHERE pseudonym = of_operation;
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
         WHERE operation_id = o.operation_id AND run_id IS NOT NULL AND o.sample_rate >= 4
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
               CASE WHEN sum(pairs) >= 25 THEN (sum(pairs) * sum(products) - sum(left_sum) * sum(right_sum)) / nullif(sqrt(greatest(
                   (sum(pairs) * sum(left_squares) - sum(left_sum) ^ 2) *
                   (sum(pairs) * sum(right_squares) - sum(right_sum) ^ 2), 0)), 0) END AS coordination
          FROM motion GROUP BY ROLLUP (instrument_id)),
    smooth AS (
        SELECT coalesce(instrument_id, 0) AS id, percentile_cont(0.5) WITHIN GROUP (ORDER BY sparc) AS sparc,
               percentile_cont(0.5) WITHIN GROUP (ORDER BY ldlj) AS ldlj
          FROM part p JOIN store.movement USING (run_id)
         WHERE start_ms >= p.own_from AND end_ms <= p.own_to AND o.sample_rate >= 19.5 GROUP BY ROLLUP (instrument_id)),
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
           CASE WHEN o.sample_rate < 4 THEN 5 WHEN o.sample_rate < 19.5 THEN 20 END
      FROM seen s
      LEFT JOIN moved m USING (id)
      LEFT JOIN smooth h USING (id)
      LEFT JOIN store.instrument n ON n.instrument_id = id
     ORDER BY id;
END $$;
COMMENT ON FUNCTION archive.measures_between IS 'The rows of archive.measures, for any stretch of an operation.';

CREATE VIEW archive.intervals AS
SELECT pseudonym AS operation, 'whole operation' AS interval_name, 0::bigint AS start_ms, duration_ms AS end_ms
  FROM store.operation WHERE parts > 0
 UNION ALL
SELECT o.pseudonym, i.name, p.offset_ms + i.start_ms, p.offset_ms + i.start_ms + i.length_ms
  FROM store.named_interval i JOIN store.part p USING (video_id) JOIN store.operation o USING (operation_id);
COMMENT ON VIEW archive.intervals IS 'Each whole operation, and each stretch that `indexer interval` has named.';

CREATE VIEW archive.measures AS
SELECT i.operation, i.interval_name, m.*
  FROM archive.intervals i, archive.measures_between(i.operation, i.start_ms, i.end_ms) m;
COMMENT ON VIEW archive.measures IS 'For each interval, a row for each instrument in use, and one with a null instrument for all together. A null measure is unknown or withheld, and never 0.';

CREATE FUNCTION archive.tips_between(of_operation text, from_ms bigint, to_ms bigint)
RETURNS TABLE (video_id int, frame_index int, operation_ms bigint, track_id int, instrument text, x real, y real,
               distance real, speed real)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog AS $$
SELECT p.video_id, s.frame_index, p.offset_ms + s.time_ms, s.track_id, n.name, s.x, s.y, s.distance, s.speed
  FROM store.operation o
  JOIN store.part p USING (operation_id),
LATERAL store.steps(p.run_id, from_ms - p.offset_ms, to_ms - p.offset_ms) s
  JOIN store.instrument n USING (instrument_id)
 WHERE o.pseudonym = of_operation AND p.run_id IS NOT NULL
$$;
COMMENT ON FUNCTION archive.tips_between IS 'The rows of archive.tips, for any stretch of an operation.';

CREATE VIEW archive.tips AS
SELECT o.pseudonym AS operation, t.* FROM store.operation o, archive.tips_between(o.pseudonym, 0, o.duration_ms) t;
COMMENT ON VIEW archive.tips IS 'Each sighting of a tip: where it is in the field, and how it has moved over the tissue since the sample before.';

CREATE FUNCTION archive.heat_cell(place real) RETURNS real LANGUAGE sql IMMUTABLE AS 'SELECT (floor(place * 25) + 0.5) / 25';

CREATE VIEW archive.heat_map AS
SELECT i.operation, i.interval_name, h.*
  FROM archive.intervals i,
LATERAL (SELECT instrument, archive.heat_cell(x) AS x, archive.heat_cell(y) AS y, count(*) AS sightings
           FROM archive.tips_between(i.operation, i.start_ms, i.end_ms) GROUP BY 1, 2, 3) h;
COMMENT ON VIEW archive.heat_map IS 'How often each instrument''s tip was seen in each square, of a 25th of the field''s diameter. x and y are the square''s centre.';
