-- Which runs each video has, and which it still needs.

-- One row for each video and recipe. The rate is the video's own, if it was given one.
--   run_id           the run to write or resume, once it has begun
--   complete_run_id  the run to show. It may be of an earlier recipe that differs only in its methods.
--   is_due           whether the video is waiting to be indexed
CREATE OR REPLACE VIEW store.needed_run AS
SELECT v.video_id, c.recipe_id, coalesce(v.fps, c.fps) AS fps, own.run_id, done.run_id AS complete_run_id,
       done.run_id IS NULL OR done.outdated IS NOT NULL AS is_due
  FROM store.video v
 CROSS JOIN store.recipe c
  LEFT JOIN store.run own
    ON (own.video_id, own.recipe_id, own.fps) = (v.video_id, c.recipe_id, coalesce(v.fps, c.fps))
   AND own.outdated IS NULL
  LEFT JOIN LATERAL (
       SELECT r.run_id, r.outdated FROM store.run r
        WHERE r.video_id = v.video_id AND r.fps = coalesce(v.fps, c.fps) AND r.completed_at IS NOT NULL
          AND r.recipe_id = ANY (c.earlier_recipe_ids || c.recipe_id)
        ORDER BY r.run_id DESC LIMIT 1) done ON true;

-- The promoted recipe, and the recipes that differ from it only in their methods.
-- Embedding is one of the methods, so a recipe from before that stage differs in having no encoder too.
CREATE OR REPLACE VIEW store.promoted_recipe AS
SELECT c.recipe_id
  FROM store.promotion JOIN store.recipe p USING (recipe_id), store.recipe c
 WHERE c.spec - 'methods' = p.spec - 'methods' OR c.recipe_id = ANY (p.earlier_recipe_ids);

-- The outdated runs whose videos have been indexed again, with the same recipe apart from its methods.
CREATE OR REPLACE VIEW store.replaced_run AS
SELECT old.run_id, old.video_id FROM store.run old
 WHERE old.outdated IS NOT NULL AND EXISTS (
       SELECT FROM store.run new JOIN store.recipe c USING (recipe_id)
        WHERE (new.video_id, new.fps) = (old.video_id, old.fps) AND new.run_id > old.run_id
          AND new.completed_at IS NOT NULL AND old.recipe_id = ANY (c.earlier_recipe_ids || c.recipe_id));
