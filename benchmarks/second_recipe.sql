-- Gives every video a complete run of a second recipe, with the same timeline and no instances.
INSERT INTO store.recipe (recipe_id, spec, sha256, fps) OVERRIDING SYSTEM VALUE
SELECT 2, spec || '{"fps": 1.0}', sha256, '1' FROM store.recipe WHERE recipe_id = 1;
UPDATE store.video SET fps = '1';
INSERT INTO store.run (run_id, video_id, recipe_id, fps, next_sample, end_ms, completed_at, analysed_ms) OVERRIDING SYSTEM VALUE
SELECT run_id + (SELECT max(run_id) FROM store.run), video_id, 2, fps, next_sample, end_ms, now(), analysed_ms FROM store.run;
SELECT store.ensure_partitions(run_id) FROM store.run WHERE recipe_id = 2;
INSERT INTO store.presence
SELECT instrument_id, new.run_id, seen_ms, instances
  FROM store.presence JOIN store.run old USING (run_id) JOIN store.run new ON new.video_id = old.video_id AND new.recipe_id = 2;
ANALYZE store.run, store.presence;
