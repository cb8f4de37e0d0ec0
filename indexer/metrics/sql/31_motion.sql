-- How the instruments move. Distances are in field diameters, with the camera's motion taken out.

-- Returns sums that can be added over tracks and runs. The row without a track has the sums of the two hands' speeds.
CREATE OR REPLACE FUNCTION store.sum_track_motion(run int, from_ms bigint, to_ms bigint)
RETURNS TABLE (track_id int, sums store.motion_sums)
LANGUAGE sql STABLE AS $$
WITH tick AS MATERIALIZED (
    SELECT track_id, mean_x, number, speed::float, last_ms - first_ms AS length_ms,
           (SELECT count(*) FROM unnest(sudden_ms) at_ms WHERE at_ms >= first_ms AND at_ms < last_ms) AS sudden
      FROM store.trajectory, unnest(speeds) WITH ORDINALITY s (speed, place),
   LATERAL (SELECT start_ms / store.tick_ms() + place - 1 AS number) numbered,
   LATERAL (SELECT greatest(number * store.tick_ms(), start_ms, from_ms) AS first_ms,
                   least((number + 1) * store.tick_ms(), end_ms, to_ms) AS last_ms) clipped
     WHERE run_id = run AND start_ms < to_ms AND end_ms > from_ms AND first_ms < last_ms),
hands AS (
    SELECT (array_agg(speed ORDER BY mean_x, track_id))[1] AS l, (array_agg(speed ORDER BY mean_x DESC, track_id DESC))[1] AS r
      FROM tick WHERE 2 * length_ms > store.tick_ms() GROUP BY number HAVING count(*) > 1)
SELECT track_id, ROW((SELECT instrument_id FROM store.track t WHERE t.run_id = run AND t.track_id = tick.track_id),
                     sum(length_ms), sum(speed * length_ms ORDER BY number) / 1000, sum(sudden),
                     NULL, NULL, NULL, NULL, NULL, NULL)::store.motion_sums
  FROM tick GROUP BY track_id
 UNION ALL
SELECT NULL, ROW(NULL, NULL, NULL, NULL, count(*), sum(l), sum(r), sum(l * l), sum(r * r), sum(l * r))::store.motion_sums
  FROM hands
$$;

-- Returns Pearson's correlation from sums, or null unless both speeds vary enough.
CREATE OR REPLACE FUNCTION store.speed_correlation(pairs float, left_sum float, right_sum float, left_squares float,
                                                   right_squares float, products float)
RETURNS float LANGUAGE sql IMMUTABLE AS $$
SELECT CASE WHEN least(left_variance, right_variance) >= store.min_speed_deviation() ^ 2
            THEN covariance / sqrt(left_variance * right_variance) END
  FROM (SELECT left_squares / n - (left_sum / n) ^ 2, right_squares / n - (right_sum / n) ^ 2,
               products / n - left_sum * right_sum / n ^ 2 FROM nullif(pairs, 0) n)
       moments (left_variance, right_variance, covariance)
$$;

-- In rows from before the motion stage, the place is the centre of the tip's box, and there is no distance.
CREATE OR REPLACE FUNCTION archive.tips_between(of_operation text, from_ms bigint, to_ms bigint)
RETURNS TABLE (video_id int, frame_index int, operation_ms bigint, track_id int, instrument text, x real, y real,
               distance real, speed real)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
SELECT p.video_id, s.frame_index, p.offset_ms + s.time_ms, i.track_id, n.name,
       coalesce(i.x, (i.tip_x - s.field_x) / s.diameter), coalesce(i.y, (i.tip_y - s.field_y) / s.diameter),
       i.distance, i.distance * 1000 / i.step_ms
  FROM store.shown_operation o
  JOIN store.part p USING (operation_id)
  JOIN store.sample s USING (run_id),
LATERAL (SELECT track_id, x, y, step_ms, sqrt(dx ^ 2 + dy ^ 2) AS distance,
                (tip_x0::float + tip_x1) / 2 AS tip_x, (tip_y0::float + tip_y1) / 2 AS tip_y,
                (SELECT instrument_id FROM store.track t WHERE t.run_id = p.run_id AND t.track_id = i.track_id)
           FROM store.instance i LEFT JOIN store.flow USING (run_id, frame_index, track_id)
          WHERE i.run_id = p.run_id AND i.frame_index = s.frame_index
            AND (x IS NOT NULL OR (tip_x0 IS NOT NULL AND NOT recovered)) OFFSET 0) i
  JOIN store.instrument n USING (instrument_id)
 WHERE o.pseudonym = of_operation AND s.diameter > 0 AND instrument_id <> store.bag_id()
   AND s.chunk_last_ms >= from_ms - p.offset_ms AND s.chunk_first_ms < to_ms - p.offset_ms
   AND s.time_ms >= from_ms - p.offset_ms AND s.time_ms < to_ms - p.offset_ms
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
