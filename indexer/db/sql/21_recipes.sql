-- The views of recipes, and of what their models can recognise.

CREATE OR REPLACE VIEW archive.recipes AS
SELECT c.recipe_id AS recipe, c.spec -> 'model' ->> 'name' AS model, c.fps,
       c.recipe_id IS NOT DISTINCT FROM (SELECT recipe_id FROM store.promotion) AS promoted,
       (SELECT count(complete_run_id) FROM store.needed_run n
         WHERE n.recipe_id = c.recipe_id AND n.video_id NOT IN (TABLE store.hidden_video)) AS indexed_videos,
       (SELECT count(*) FROM store.run r JOIN store.video v ON v.live_run_id = r.run_id
         WHERE r.recipe_id = c.recipe_id AND v.video_id NOT IN (TABLE store.hidden_video)) AS live_videos,
       c.created_at, c.spec, c.spec -> 'methods' AS methods, c.spec -> 'encoder' ->> 'name' AS encoder
  FROM store.recipe c;
COMMENT ON VIEW archive.recipes IS
    'Each combination of weights, sampling, thresholds and methods that has made rows.';

-- The names that each recipe's rows can have: its model's, and those that were taught for its encoder.
CREATE OR REPLACE VIEW store.recognised_name AS
SELECT recipe_id, name FROM store.recipe, jsonb_array_elements_text(spec -> 'model' -> 'types' || '"Other"') name
 UNION ALL
SELECT recipe_id, name FROM store.recipe JOIN store.classifier USING (encoder);

CREATE OR REPLACE VIEW archive.instruments AS
SELECT n.name AS instrument,
       n.name IN (SELECT name FROM store.promotion JOIN store.recognised_name USING (recipe_id)) AS recognisable
  FROM store.instrument n
 ORDER BY n.instrument_id;
COMMENT ON VIEW archive.instruments IS
    'Each name, and whether the live model can recognise it. If not, no rows does not mean not used.';

-- In these stretches, no rows for the instrument does not mean that it was not used.
CREATE OR REPLACE VIEW archive.not_searched AS
SELECT o.pseudonym AS operation, n.name AS instrument, p.offset_ms AS start_ms, p.offset_ms + p.duration_ms AS end_ms
  FROM store.instrument n
  JOIN store.recipe c ON (c.recipe_id, n.name) NOT IN (TABLE store.recognised_name)
  JOIN store.run r USING (recipe_id)
  JOIN store.part p USING (video_id, run_id)
  JOIN store.operation o USING (operation_id);
COMMENT ON VIEW archive.not_searched IS
    'Each indexed part of an operation, with each instrument that the model of its rows could not recognise.';

CREATE OR REPLACE VIEW archive.outdated AS
SELECT v.video_id, r.outdated AS reason
  FROM store.video v JOIN store.run r ON r.run_id = v.live_run_id
 WHERE r.outdated IS NOT NULL;
COMMENT ON VIEW archive.outdated IS 'Each video that waits to be indexed again. Its rows stay until the new ones are whole.';

-- With less video than this, the time to start up would distort the speed.
CREATE OR REPLACE FUNCTION store.min_throughput_ms() RETURNS int LANGUAGE sql IMMUTABLE RETURN 5 * 60 * 1000;

CREATE OR REPLACE VIEW archive.indexing_speed AS
SELECT video_ms::float / elapsed_ms AS times_real_time
  FROM store.throughput WHERE video_ms >= store.min_throughput_ms() AND elapsed_ms > 0;
COMMENT ON VIEW archive.indexing_speed IS 'How fast one worker has indexed so far. It has no row until that is known.';
