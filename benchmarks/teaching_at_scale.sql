-- Gives the generated operations %(first)s to %(last)s what naming and teaching read: each track's votes and sums,
-- and a mask in the frame of its best close-up.
UPDATE store.track t
   SET votes = ARRAY(SELECT t.hits * CASE WHEN type = n.name THEN 0.8 ELSE 0.02 END
                       FROM store.recipe, jsonb_array_elements_text(spec -> 'model' -> 'types') type WHERE recipe_id = 1)
  FROM store.instrument n
 WHERE n.instrument_id = t.instrument_id AND run_id BETWEEN %(first)s AND %(last)s;
INSERT INTO store.track_sums (run_id, track_id, instances, seen_ms)
SELECT run_id, track_id, hits, int8multirange(int8range(first_ms, last_ms + 1000))
  FROM store.track WHERE run_id BETWEEN %(first)s AND %(last)s;
DELETE FROM store.mask WHERE run_id BETWEEN %(first)s AND %(last)s;
INSERT INTO store.mask
SELECT run_id, first_frame, track_id, 90000, 1080, 1920, (%(masks)s)[track_id %% 2 + 1]
  FROM store.track WHERE run_id BETWEEN %(first)s AND %(last)s;
