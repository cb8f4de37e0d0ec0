COMMENT ON SCHEMA archive IS 'The index of the video archive. A video appears whole or not at all.';

CREATE VIEW archive.files AS
SELECT f.shown_path AS path, f.video_id,
       CASE WHEN f.missing_since IS NOT NULL THEN 'missing' ELSE coalesce(f.problem, v.problem, v.fault, r.damage) END AS problem,
       f.file_id, f.size_bytes, f.missing_since
  FROM store.file f
  LEFT JOIN store.video v USING (video_id)
  LEFT JOIN store.run r ON r.run_id = v.live_run_id
 WHERE f.video_id IS NOT NULL OR f.problem IS NOT NULL;
COMMENT ON VIEW archive.files IS 'Each video file found. The only view with paths, which can hold patients'' names.';

CREATE VIEW archive.videos AS
SELECT v.video_id, o.pseudonym AS operation, v.recorded_at, v.duration_ms,
       CASE WHEN v.live_run_id IS NOT NULL THEN 'indexed'
            WHEN v.problem IS NOT NULL THEN 'set aside'
            WHEN EXISTS (SELECT FROM store.file f WHERE f.video_id = v.video_id AND f.missing_since IS NULL) THEN 'waiting'
            ELSE 'missing' END AS state,
       coalesce(v.problem, v.fault, r.damage) AS problem, r.recipe_id AS recipe, r.fps, r.next_sample AS samples,
       r.completed_at AS indexed_at, p.part, p.offset_ms,
       CASE WHEN v.listed_date IS NULL THEN v.date_source ELSE 'case list' END AS date_source
  FROM store.video v
  JOIN store.operation o USING (operation_id)
  JOIN store.part p USING (operation_id, video_id)
  LEFT JOIN store.run r ON r.run_id = v.live_run_id;
COMMENT ON VIEW archive.videos IS 'Each distinct content: copies share a row. Only indexed ones have rows in the other views.';

CREATE VIEW archive.operations AS
SELECT pseudonym AS operation, recorded_at, procedure, details, duration_ms, parts, live_parts AS indexed_parts,
       store.length_of(analysed_ms) AS analysed_ms, recipe_id AS recipe, model, fps
  FROM store.operation WHERE parts > 0;
COMMENT ON VIEW archive.operations IS 'Each operation: one video, or several end to end.';

CREATE VIEW archive.not_analysed AS
SELECT pseudonym AS operation, lower(span) AS start_ms, upper(span) AS end_ms
  FROM store.operation, unnest(int8multirange(int8range(0, duration_ms)) - analysed_ms) span WHERE parts > 0;
COMMENT ON VIEW archive.not_analysed IS 'Each stretch of an operation that shows no surgery, cannot be read or is not indexed yet.';

CREATE VIEW archive.recipes AS
SELECT c.recipe_id AS recipe, c.spec -> 'model' ->> 'name' AS model, c.fps,
       c.recipe_id IS NOT DISTINCT FROM (SELECT recipe_id FROM store.promotion) AS promoted,
       (SELECT count(complete_run_id) FROM store.needed_run n WHERE n.recipe_id = c.recipe_id) AS indexed_videos,
       (SELECT count(*) FROM store.run r JOIN store.video v ON v.live_run_id = r.run_id
         WHERE r.recipe_id = c.recipe_id) AS live_videos,
       c.created_at, c.spec
  FROM store.recipe c;
COMMENT ON VIEW archive.recipes IS 'Each combination of weights, sampling and thresholds that has made rows.';

CREATE VIEW archive.instruments AS
SELECT n.name AS instrument,
       EXISTS (SELECT FROM store.promotion JOIN store.recipe c USING (recipe_id)
                WHERE c.spec -> 'model' -> 'types' ? n.name OR n.name = 'Other') AS recognisable
  FROM store.instrument n
 ORDER BY n.instrument_id;
COMMENT ON VIEW archive.instruments IS 'Each name, and whether the live model can recognise it. If not, no rows does not mean not used.';

CREATE FUNCTION store.state_name(state smallint) RETURNS text LANGUAGE sql IMMUTABLE AS $$
SELECT (ARRAY['surgery', 'blank', 'colour bars', 'censored', 'out of body', 'unreadable', 'incomplete'])[state + 1] $$;

CREATE VIEW archive.frames AS
SELECT v.video_id, f.frame_index, f.time_ms,
       store.state_name(f.state) AS state, f.width::int, f.height::int,
       f.field_x::int, f.field_y::int, f.diameter::int AS field_diameter, f.camera_dx, f.camera_dy, f.camera_zoom, f.camera_roll
  FROM store.video v
  JOIN store.sample f ON f.run_id = v.live_run_id
 WHERE f.state <> 5;
COMMENT ON VIEW archive.frames IS 'Each sampled frame, with or without instruments. Only those that show surgery are searched for any.';

CREATE VIEW archive.unreadable AS
SELECT v.video_id, lower(span) AS start_ms, upper(span) AS end_ms
  FROM store.video v
  JOIN store.run r ON r.run_id = v.live_run_id,
LATERAL unnest(r.unreadable_ms) span;
COMMENT ON VIEW archive.unreadable IS 'Each stretch of an indexed video that is damaged or cut off, and so was not analysed. Times are the video''s own.';

-- OFFSET 0 pins the plan to one index range for each track, so that a rare instrument's first rows come at once.
CREATE VIEW archive.instances AS
SELECT v.video_id, i.frame_index, i.time_ms, n.name AS instrument, t.track_id, i.score, i.recovered,
       i.x0, i.y0, i.x1, i.y1, i.tip_x0, i.tip_y0, i.tip_x1, i.tip_y1
  FROM store.instrument n
  JOIN store.track t USING (instrument_id)
  JOIN store.video v ON v.live_run_id = t.run_id,
LATERAL (SELECT frame_index, time_ms, score, recovered,
                x0::int, y0::int, x1::int, y1::int, tip_x0::int, tip_y0::int, tip_x1::int, tip_y1::int  -- areas overflow smallint
           FROM store.instance
          WHERE run_id = t.run_id AND track_id = t.track_id
            AND frame_index BETWEEN t.first_frame AND t.last_frame OFFSET 0) i;
COMMENT ON VIEW archive.instances IS 'Each instrument in a frame. Boxes are in pixels of the displayed frame; x1 and y1 are exclusive.';

CREATE VIEW archive.masks AS
SELECT v.video_id, m.frame_index, m.track_id, n.name AS instrument, m.area,
       jsonb_build_object('size', jsonb_build_array(m.height, m.width), 'counts', m.counts) AS rle
  FROM store.video v
  JOIN store.mask m ON m.run_id = v.live_run_id
  JOIN store.track t USING (run_id, track_id)
  JOIN store.instrument n USING (instrument_id);
COMMENT ON VIEW archive.masks IS 'Each instance''s mask as COCO RLE, which pycocotools decodes.';

-- Grouped within one video, so that LIMIT stops early.
CREATE VIEW archive.instrument_frames AS
SELECT v.video_id, f.frame_index, f.time_ms, n.name AS instrument, f.score
  FROM store.instrument n
  JOIN store.presence p USING (instrument_id)
  JOIN store.video v ON v.live_run_id = p.run_id,
LATERAL (SELECT i.frame_index, i.time_ms, max(i.score) AS score
           FROM store.track t,
        LATERAL (SELECT frame_index, time_ms, score FROM store.instance
                  WHERE run_id = t.run_id AND track_id = t.track_id
                    AND frame_index BETWEEN t.first_frame AND t.last_frame OFFSET 0) i
          WHERE t.run_id = p.run_id AND t.instrument_id = p.instrument_id
          GROUP BY i.frame_index, i.time_ms) f;
COMMENT ON VIEW archive.instrument_frames IS 'Each frame in which an instrument is visible, once however many there are.';

CREATE VIEW archive.usage_spans AS
SELECT o.pseudonym AS operation, n.name AS instrument, u.used_ms, u.total_ms, u.instances, o.recipe_id AS recipe
  FROM store.usage u
  JOIN store.operation o USING (operation_id)
  JOIN store.instrument n USING (instrument_id);
COMMENT ON VIEW archive.usage_spans IS 'Each instrument that was seen in an operation, with all its spans of use as one multirange.';

CREATE VIEW archive.usage AS
SELECT operation, instrument, lower(span) AS start_ms, upper(span) AS end_ms, recipe
  FROM archive.usage_spans, unnest(used_ms) span;
COMMENT ON VIEW archive.usage IS 'Each span in which an instrument is visible, with short gaps bridged and blips dropped. Spans run across an operation''s files.';

-- One end of Wilson's 95% interval.
CREATE FUNCTION store.wilson(hits float, trials float, side int) RETURNS real LANGUAGE sql IMMUTABLE AS $$
SELECT (hits + 1.9208 + side * 1.96 * sqrt(hits * (trials - hits) / nullif(trials, 0) + 0.9604)) / (trials + 3.8416) $$;

CREATE VIEW archive.audit AS
SELECT a.video_id, a.frame_index, a.visible, a.reviewed_at,
       ARRAY(SELECT DISTINCT n.name
               FROM store.instance i JOIN store.track t USING (run_id, track_id) JOIN store.instrument n USING (instrument_id)
              WHERE i.run_id = v.live_run_id AND i.frame_index = a.frame_index) AS found
  FROM store.audit a
  JOIN store.video v USING (video_id)
 WHERE EXISTS (SELECT FROM store.chunk c
                WHERE c.run_id = v.live_run_id AND c.states[array_position(c.frame_indexes, a.frame_index)] = 0);
COMMENT ON VIEW archive.audit IS 'Each reviewed frame that the live rows have analysed: what a reviewer saw, and what the model found.';

CREATE VIEW archive.accuracy AS
WITH reviewed AS MATERIALIZED (TABLE archive.audit)
SELECT instrument, frames, visible, found, agreed,
       (agreed::float / nullif(found, 0))::real AS precision,
       store.wilson(agreed, found, -1) AS precision_low, store.wilson(agreed, found, 1) AS precision_high,
       (agreed::float / nullif(visible, 0))::real AS recall,
       store.wilson(agreed, visible, -1) AS recall_low, store.wilson(agreed, visible, 1) AS recall_high
  FROM (SELECT n.name AS instrument, count(*) AS frames,
               count(*) FILTER (WHERE n.name = ANY(r.visible)) AS visible,
               count(*) FILTER (WHERE n.name = ANY(r.found)) AS found,
               count(*) FILTER (WHERE n.name = ANY(r.visible) AND n.name = ANY(r.found)) AS agreed
          FROM store.instrument n, reviewed r GROUP BY n.instrument_id ORDER BY n.instrument_id) counted
 WHERE visible + found > 0;
COMMENT ON VIEW archive.accuracy IS 'Each instrument''s precision and recall on this archive, from the audit, with 95% intervals.';
