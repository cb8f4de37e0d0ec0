-- The views of files, videos and operations.

CREATE OR REPLACE VIEW store.readable_file AS
SELECT path, size_bytes, mtime_ns, video_id FROM store.file WHERE missing_since IS NULL AND problem IS NULL;

CREATE OR REPLACE VIEW archive.files AS
SELECT f.shown_path AS path, f.video_id,
       CASE WHEN f.missing_since IS NOT NULL THEN 'missing'
            ELSE coalesce(f.problem, v.problem, v.fault, r.damage) END AS problem,
       f.file_id, f.size_bytes, f.missing_since, o.case_number
  FROM store.file f
  LEFT JOIN store.video v USING (video_id)
  LEFT JOIN store.run r ON r.run_id = v.live_run_id
  LEFT JOIN store.operation o ON o.operation_id = v.operation_id
 WHERE f.video_id IS NOT NULL OR f.problem IS NOT NULL;
COMMENT ON VIEW archive.files IS
    'Each video file found. The only view with paths and case numbers, which can identify patients.';

CREATE OR REPLACE VIEW archive.videos AS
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
COMMENT ON VIEW archive.videos IS
    'Each distinct content: copies share a row. Only indexed ones have rows in the other views.';

CREATE OR REPLACE VIEW archive.operations AS
SELECT pseudonym AS operation, recorded_at, procedure, details, duration_ms, parts, live_parts AS indexed_parts,
       store.length_of(analysed_ms) AS analysed_ms, recipe_id AS recipe, model, fps
  FROM store.operation WHERE parts > 0;
COMMENT ON VIEW archive.operations IS
    'Each operation: one video, or several end to end.';
