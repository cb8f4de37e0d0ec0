-- Embeddings, the examples that people have taught with, and the scenes and possible hits that follow from them.

-- Each track, with the time from its first sample until the sample after its last.
CREATE OR REPLACE VIEW store.track_span AS
SELECT run_id, t.track_id, t.first_ms AS start_ms, least(t.last_ms + r.end_ms / r.next_sample, r.end_ms) AS end_ms
  FROM store.track t JOIN store.run r USING (run_id);

-- Each scene embedding, with the analysed time from its start until the next one's.
CREATE OR REPLACE VIEW store.scene_span AS
SELECT run_id, e.start_ms AS key, lower(span_ms)::int AS start_ms, upper(span_ms)::int AS end_ms
  FROM store.scene_embedding e JOIN store.run r USING (run_id),
LATERAL (SELECT r.analysed_ms * int8multirange(int8range(e.start_ms, min(later.start_ms))) AS span_ms
           FROM store.scene_embedding later WHERE later.run_id = e.run_id AND later.start_ms > e.start_ms) s
 WHERE NOT isempty(span_ms);

CREATE OR REPLACE VIEW store.stored_example AS
SELECT annotation_id, a.name, e.is_yes, e.x, e.y, e.x IS NULL AS is_scene, e.teaching_id,
       p.video_id, p.start_ms AS time_ms, v.operation_id
  FROM store.example e
  JOIN store.annotation a USING (annotation_id)
  JOIN store.annotation_piece p USING (annotation_id)
  JOIN store.video v USING (video_id);

-- The examples that count. Those of a withheld operation are kept, and count again if it is released.
CREATE OR REPLACE VIEW store.placed_example AS
SELECT * FROM store.stored_example WHERE video_id NOT IN (SELECT video_id FROM store.withheld_video);

-- Each example in each complete run of its video. The vector is null if the run has none for it.
CREATE OR REPLACE VIEW store.matched_example AS
SELECT e.annotation_id, e.name, e.is_yes, e.is_scene, e.teaching_id, e.video_id, e.operation_id, m.run_id, m.key,
       m.run_id IS NOT DISTINCT FROM v.live_run_id AS is_live, c.encoder,
       CASE WHEN e.is_scene THEN (SELECT vector FROM store.scene_embedding WHERE run_id = m.run_id AND start_ms = m.key)
            ELSE (SELECT vector FROM store.track_embedding WHERE run_id = m.run_id AND track_id = m.key) END AS vector,
       (SELECT n.name FROM store.track t
          JOIN store.instrument n ON n.instrument_id = coalesce(t.untaught_instrument_id, t.instrument_id)
         WHERE NOT e.is_scene AND t.run_id = m.run_id AND t.track_id = m.key) AS untaught_name
  FROM store.stored_example e
  JOIN store.example_match m USING (annotation_id)
  JOIN store.run r ON r.run_id = m.run_id
  JOIN store.recipe c USING (recipe_id)
  JOIN store.video v ON v.video_id = r.video_id;

CREATE OR REPLACE VIEW archive.teachings AS
SELECT teaching_id AS teaching, action, t.created_at, count(annotation_id) AS examples,
       array_remove(array_agg(DISTINCT e.name), NULL) AS names, is_undone AS undone, t.author
  FROM store.teaching t LEFT JOIN store.placed_example e USING (teaching_id)
 GROUP BY teaching_id;
COMMENT ON VIEW archive.teachings IS
    'Each change to what is taught. The names in all views reflect the one with the highest number.';

CREATE OR REPLACE VIEW archive.examples AS
SELECT e.annotation_id, o.pseudonym AS operation, e.video_id, e.time_ms, e.name, e.x, e.y,
       CASE WHEN e.is_yes THEN 'yes' ELSE 'no' END AS answer, e.teaching_id AS teaching, t.author
  FROM store.placed_example e JOIN store.operation o USING (operation_id) JOIN store.teaching t USING (teaching_id);
COMMENT ON VIEW archive.examples IS
    'Each answer that a person has taught with. It points at footage, so it outlives recipes and regrouping.';

CREATE OR REPLACE VIEW archive.taught_names AS
SELECT name, CASE WHEN e.is_scene THEN 'scene' ELSE 'instrument' END AS kind, e.examples, e.counter_examples,
       e.operations, l.name IS NOT NULL AS recognisable, l.precision, l.recall
  FROM (SELECT name, is_scene, count(*) FILTER (WHERE is_yes) AS examples,
               count(*) FILTER (WHERE NOT is_yes) AS counter_examples,
               count(DISTINCT operation_id) FILTER (WHERE is_yes) AS operations
          FROM store.placed_example GROUP BY name, is_scene) e
  LEFT JOIN (SELECT name, precision, recall FROM store.promotion JOIN store.recipe USING (recipe_id)
               JOIN store.classifier USING (encoder)) l USING (name);
COMMENT ON VIEW archive.taught_names IS 'Each instrument and scene that has examples, and how well it was learnt.';

CREATE OR REPLACE VIEW archive.scene_spans AS
SELECT o.pseudonym AS operation, s.name AS scene,
       range_agg(int8range(lower(span) + p.offset_ms, upper(span) + p.offset_ms)) AS used_ms, o.recipe_id AS recipe
  FROM store.scene_presence s
  JOIN store.run r USING (run_id)
  JOIN store.part p USING (video_id, run_id)
  JOIN store.operation o USING (operation_id),
LATERAL unnest(s.seen_ms * r.analysed_ms) span
 GROUP BY o.pseudonym, s.name, o.recipe_id;
COMMENT ON VIEW archive.scene_spans IS
    'Each taught scene that was seen in an operation, with all its spans as one multirange.';

CREATE OR REPLACE VIEW archive.scenes AS
SELECT operation, scene, lower(span) AS start_ms, upper(span) AS end_ms FROM archive.scene_spans, unnest(used_ms) span;
COMMENT ON VIEW archive.scenes IS 'Each span of a taught scene. Spans run across an operation''s files.';

CREATE OR REPLACE VIEW archive.scenes_not_searched AS
WITH lacking AS MATERIALIZED (
    SELECT recipe_id, name FROM store.recipe, (SELECT DISTINCT name FROM store.placed_example WHERE is_scene) taught
    EXCEPT TABLE store.recognised_name)
SELECT o.pseudonym AS operation, n.name AS scene, p.offset_ms AS start_ms, p.offset_ms + p.duration_ms AS end_ms
  FROM lacking n
  JOIN store.run r USING (recipe_id)
  JOIN store.part p USING (video_id, run_id)
  JOIN store.operation o USING (operation_id);
COMMENT ON VIEW archive.scenes_not_searched IS
    'Each indexed part of an operation, with each taught scene that could not be looked for in it.';

CREATE OR REPLACE VIEW archive.possible_hits AS
SELECT o.pseudonym AS operation, h.name, p.offset_ms + h.start_ms AS start_ms, p.offset_ms + h.end_ms AS end_ms,
       h.score, p.video_id, h.track_id, o.recipe_id AS recipe
  FROM store.possible_hit h
  JOIN store.video v ON v.live_run_id = h.run_id
  JOIN store.part p ON p.video_id = v.video_id
  JOIN store.operation o ON o.operation_id = p.operation_id
 WHERE NOT EXISTS (SELECT FROM store.usage u JOIN store.instrument n USING (instrument_id)
                    WHERE u.operation_id = p.operation_id AND n.name = h.name
                      AND u.used_ms @> int8range(p.offset_ms + h.start_ms, p.offset_ms + h.end_ms));
COMMENT ON VIEW archive.possible_hits IS
    'For each video and name, the few tracks or scenes that came nearest to getting that name, and did not.';
