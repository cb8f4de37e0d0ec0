-- The views of recipes, and of what their models can recognise.

CREATE OR REPLACE VIEW archive.recipes AS
SELECT c.recipe_id AS recipe, c.spec -> 'model' ->> 'name' AS model, c.fps,
       c.recipe_id IS NOT DISTINCT FROM (SELECT recipe_id FROM store.promotion) AS promoted,
       (SELECT count(complete_run_id) FROM store.needed_run n WHERE n.recipe_id = c.recipe_id) AS indexed_videos,
       (SELECT count(*) FROM store.run r JOIN store.video v ON v.live_run_id = r.run_id
         WHERE r.recipe_id = c.recipe_id) AS live_videos,
       c.created_at, c.spec, c.spec -> 'methods' AS methods
  FROM store.recipe c;
COMMENT ON VIEW archive.recipes IS
    'Each combination of weights, sampling, thresholds and methods that has made rows.';

CREATE OR REPLACE VIEW archive.instruments AS
SELECT n.name AS instrument,
       EXISTS (SELECT FROM store.promotion JOIN store.recipe c USING (recipe_id)
                WHERE c.spec -> 'model' -> 'types' ? n.name OR n.name = 'Other') AS recognisable
  FROM store.instrument n
 ORDER BY n.instrument_id;
COMMENT ON VIEW archive.instruments IS
    'Each name, and whether the live model can recognise it. If not, no rows does not mean not used.';
