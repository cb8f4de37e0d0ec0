-- The views of frames, and of the instruments in them.

CREATE OR REPLACE VIEW archive.frames AS
SELECT v.video_id, f.frame_index, f.time_ms,
       store.state_name(f.state) AS state, f.width::int, f.height::int,
       f.field_x::int, f.field_y::int, f.diameter::int AS field_diameter,
       f.camera_dx, f.camera_dy, f.camera_zoom, f.camera_roll, f.outside_probability,
       store.packing_name(f.eye) AS stereo
  FROM store.video v
  JOIN store.sample f ON f.run_id = v.live_run_id
 WHERE f.state <> store.state_unreadable();
COMMENT ON VIEW archive.frames IS
    'Each sampled frame, with or without instruments. Only those that show surgery are searched for any.';

CREATE OR REPLACE VIEW archive.unreadable AS
SELECT v.video_id, lower(span) AS start_ms, upper(span) AS end_ms
  FROM store.video v
  JOIN store.run r ON r.run_id = v.live_run_id,
LATERAL unnest(r.unreadable_ms) span;
COMMENT ON VIEW archive.unreadable IS
    'Each stretch of an indexed video that is damaged or cut off, and so was not analysed. Times are the video''s own.';

CREATE OR REPLACE VIEW archive.not_analysed AS
SELECT pseudonym AS operation, lower(span) AS start_ms, upper(span) AS end_ms
  FROM store.operation, unnest(int8multirange(int8range(0, duration_ms)) - analysed_ms) span WHERE parts > 0;
COMMENT ON VIEW archive.not_analysed IS
    'Each stretch of an operation that shows no surgery, cannot be read or is not indexed yet.';

-- OFFSET 0 pins the plan to one index range for each track, so that a rare instrument's first rows come at once.
CREATE OR REPLACE VIEW archive.instances AS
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
COMMENT ON VIEW archive.instances IS
    'Each instrument in a frame. Boxes are in pixels of the displayed frame; x1 and y1 are exclusive.';

CREATE OR REPLACE VIEW archive.masks AS
SELECT v.video_id, m.frame_index, m.track_id, n.name AS instrument, m.area,
       jsonb_build_object('size', jsonb_build_array(m.height, m.width), 'counts', m.counts) AS rle
  FROM store.video v
  JOIN store.mask m ON m.run_id = v.live_run_id
  JOIN store.track t USING (run_id, track_id)
  JOIN store.instrument n USING (instrument_id);
COMMENT ON VIEW archive.masks IS
    'Each instance''s mask as COCO RLE, which pycocotools decodes.';

-- Grouped within one video, so that LIMIT stops early.
CREATE OR REPLACE VIEW archive.instrument_frames AS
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
COMMENT ON VIEW archive.instrument_frames IS
    'Each frame in which an instrument is visible, once however many there are.';

CREATE OR REPLACE VIEW archive.usage_spans AS
SELECT o.pseudonym AS operation, n.name AS instrument, u.used_ms, u.total_ms, u.instances, o.recipe_id AS recipe
  FROM store.usage u
  JOIN store.operation o USING (operation_id)
  JOIN store.instrument n USING (instrument_id);
COMMENT ON VIEW archive.usage_spans IS
    'Each instrument that was seen in an operation, with all its spans of use as one multirange.';

CREATE OR REPLACE VIEW archive.usage AS
SELECT operation, instrument, lower(span) AS start_ms, upper(span) AS end_ms, recipe
  FROM archive.usage_spans, unnest(used_ms) span;
COMMENT ON VIEW archive.usage IS
    'Each span in which an instrument is visible, with short gaps bridged and blips dropped. Spans run across an operation''s files.';
