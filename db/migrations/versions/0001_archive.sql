COMMENT ON SCHEMA archive IS 'The index of the video archive. A video appears whole or not at all.';

CREATE VIEW archive.files AS
SELECT f.shown_path AS path, f.video_id,
       CASE WHEN f.missing_since IS NOT NULL THEN 'missing' ELSE coalesce(f.problem, v.problem, v.fault) END AS problem,
       f.file_id, f.size_bytes, f.missing_since
  FROM store.file f
  LEFT JOIN store.video v USING (video_id);
COMMENT ON VIEW archive.files IS 'Each video file found. The only view with paths, which can hold patients'' names.';

CREATE VIEW archive.videos AS
SELECT v.video_id, o.pseudonym AS operation, v.recorded_at, v.duration_ms,
       CASE WHEN v.live_run_id IS NOT NULL THEN 'indexed'
            WHEN v.problem IS NOT NULL THEN 'set aside'
            WHEN EXISTS (SELECT FROM store.file f WHERE f.video_id = v.video_id AND f.missing_since IS NULL) THEN 'waiting'
            ELSE 'missing' END AS state,
       coalesce(v.problem, v.fault) AS problem, r.recipe_id AS recipe, r.fps, r.next_sample AS samples, r.completed_at AS indexed_at
  FROM store.video v
  JOIN store.operation o USING (operation_id)
  LEFT JOIN store.run r ON r.run_id = v.live_run_id
 WHERE EXISTS (SELECT FROM store.file f WHERE f.video_id = v.video_id);
COMMENT ON VIEW archive.videos IS 'Each distinct content: copies share a row. Only indexed ones have rows in the other views.';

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

CREATE VIEW archive.frames AS
SELECT v.video_id, f.frame_index, f.time_ms
  FROM store.video v
  JOIN store.chunk c ON c.run_id = v.live_run_id,
LATERAL unnest(c.frame_indexes, c.times_ms) f (frame_index, time_ms);
COMMENT ON VIEW archive.frames IS 'Each analysed frame, with or without instruments. frame_index counts displayed frames from 0.';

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

CREATE VIEW archive.usage AS
SELECT o.pseudonym AS operation, n.name AS instrument, lower(span) AS start_ms, upper(span) AS end_ms,
       r.recipe_id AS recipe
  FROM store.presence p
  JOIN store.video v ON v.live_run_id = p.run_id
  JOIN store.run r USING (run_id)
  JOIN store.operation o USING (operation_id)
  JOIN store.instrument n USING (instrument_id),
LATERAL unnest(p.used_ms) span;
COMMENT ON VIEW archive.usage IS 'Each span in which an instrument is visible, with short gaps bridged and blips dropped. end_ms is exclusive.';
