-- How the tips move. Distances are in field diameters, with the camera's motion taken out.

-- Each tip that the first pass found. It has a distance where its track had one in the sample just before.
CREATE OR REPLACE FUNCTION store.steps(run int, from_ms bigint, to_ms bigint)
RETURNS TABLE (frame_index int, time_ms int, track_id int, instrument_id smallint, x real, y real, side real,
               step_ms int, distance float, speed float)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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

-- Returns sums that can be added over tracks and runs. The row without a track has the sums of the two hands' speeds.
CREATE OR REPLACE FUNCTION store.sum_track_motion(run int, from_ms bigint, to_ms bigint)
RETURNS TABLE (track_id int, sums store.motion_sums)
LANGUAGE sql STABLE AS $$
WITH step AS MATERIALIZED (
    SELECT *, speed > store.sudden_speed()
              AND lag(speed) OVER (PARTITION BY track_id ORDER BY frame_index) <= store.sudden_speed() AS is_sudden
      FROM store.steps(run, from_ms, to_ms)),
hands AS (
    SELECT (array_agg(speed ORDER BY side))[1] AS l, (array_agg(speed ORDER BY side DESC))[1] AS r
      FROM step WHERE speed IS NOT NULL GROUP BY frame_index HAVING count(*) > 1)
SELECT track_id, ROW(instrument_id, sum(step_ms),
                     coalesce(sum(distance) FILTER (WHERE speed >= store.min_path_speed()), 0),
                     count(*) FILTER (WHERE is_sudden), NULL, NULL, NULL, NULL, NULL, NULL)::store.motion_sums
  FROM step WHERE speed IS NOT NULL GROUP BY track_id, instrument_id
 UNION ALL
SELECT NULL, ROW(NULL, NULL, NULL, NULL, count(*), sum(l), sum(r), sum(l * l), sum(r * r), sum(l * r))::store.motion_sums
  FROM hands
$$;

CREATE OR REPLACE FUNCTION store.sum_motion(run int, from_ms bigint, to_ms bigint) RETURNS SETOF store.motion_sums
LANGUAGE sql STABLE AS $$ SELECT (sums).* FROM store.sum_track_motion(run, from_ms, to_ms) $$;

CREATE OR REPLACE FUNCTION archive.tips_between(of_operation text, from_ms bigint, to_ms bigint)
RETURNS TABLE (video_id int, frame_index int, operation_ms bigint, track_id int, instrument text, x real, y real,
               distance real, speed real)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
SELECT p.video_id, s.frame_index, p.offset_ms + s.time_ms, s.track_id, n.name, s.x, s.y, s.distance, s.speed
  FROM store.shown_operation o
  JOIN store.part p USING (operation_id),
LATERAL store.steps(p.run_id, from_ms - p.offset_ms, to_ms - p.offset_ms) s
  JOIN store.instrument n USING (instrument_id)
 WHERE o.pseudonym = of_operation AND p.run_id IS NOT NULL
$$;
COMMENT ON FUNCTION archive.tips_between IS
    'The rows of archive.tips, for any stretch of an operation.';

CREATE OR REPLACE VIEW archive.tips AS
SELECT o.pseudonym AS operation, t.* FROM store.operation o, archive.tips_between(o.pseudonym, 0, o.duration_ms) t;
COMMENT ON VIEW archive.tips IS
    'Each sighting of a tip: where it is in the field, and how it has moved over the tissue since the sample before.';

CREATE OR REPLACE FUNCTION archive.heat_cell(place real) RETURNS real LANGUAGE sql IMMUTABLE
RETURN (floor(place * store.heat_cells()) + 0.5) / store.heat_cells();

CREATE OR REPLACE VIEW archive.heat_map AS
SELECT i.operation, i.interval_name, h.*
  FROM archive.intervals i,
LATERAL (SELECT instrument, archive.heat_cell(x) AS x, archive.heat_cell(y) AS y, count(*) AS sightings
           FROM archive.tips_between(i.operation, i.start_ms, i.end_ms) GROUP BY 1, 2, 3) h;
COMMENT ON VIEW archive.heat_map IS
    'How often each instrument''s tip was seen in each square, of a 25th of the field''s diameter. x and y are the square''s centre.';
