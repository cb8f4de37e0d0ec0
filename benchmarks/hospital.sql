-- Fills the index with operations %(first)s to %(last)s: about 95 minutes each at one sample a second, and 10,000 instances.
-- Each has a Grasper in and out throughout, phases with a second instrument, and sometimes a rare one.
-- After operation %(last_whole)s, each track has only its first instance.
SELECT setseed(%(first)s / 1e7);
INSERT INTO store.operation (operation_id, procedure) OVERRIDING SYSTEM VALUE
SELECT id, (ARRAY['Cholecystectomy', 'Hysterectomy', 'Gastric bypass'])[id %% 3 + 1] FROM generate_series(%(first)s, %(last)s) id;
INSERT INTO store.video (video_id, fingerprint, operation_id, own_date, date_source, duration_ms) OVERRIDING SYSTEM VALUE
SELECT id, int4send(id), id, '2015-01-01'::timestamptz + id * interval '8 hours', 'container', 5760000
  FROM generate_series(%(first)s, %(last)s) id;
INSERT INTO store.file (path, shown_path, size_bytes, mtime_ns, video_id, look_again)
SELECT ('/none/' || id)::bytea, '/none/' || id, 1, 1, id, false FROM generate_series(%(first)s, %(last)s) id;
INSERT INTO store.run (run_id, video_id, recipe_id, fps, next_sample, end_ms, completed_at, analysed_ms) OVERRIDING SYSTEM VALUE
SELECT id, id, 1, '1', 5760, 5760000, now(), '{[0,5760000)}' FROM generate_series(%(first)s, %(last)s) id;
SELECT store.ensure_partitions(id) FROM unnest(ARRAY[%(first)s, %(last)s]) id;

INSERT INTO store.chunk
SELECT id, c.* FROM generate_series(%(first)s, %(last)s) id,
       (SELECT min(n), min(n) * 1000, max(n) * 1000, array_agg(n * 25), array_agg(n * 1000), array_agg(0), array_agg(1920),
               array_agg(1080), array_agg(960), array_agg(540), array_agg(1400), array_agg(random()), array_agg(random()),
               array_agg(1 + random() / 100), array_agg(random() / 100),
               array_agg(random() / 100), array_agg(0)
          FROM generate_series(0, 5759) n GROUP BY n / 128) c;

-- Two hands, each with a track in every slot of 64 seconds. Every fourth track or so runs on into the next.
INSERT INTO store.track
SELECT id, slot * 2 + hand, slot * 1600, (slot * 64 + seconds - 1) * 25, instrument_id, seconds,
       slot * 64000, (slot * 64 + seconds - 1) * 1000, '{}', '{0,0,1,1}', '{0,0,1,1}'
  FROM (SELECT id, slot, hand, least(42 + floor(random() * 29), 64)::int AS seconds,
               CASE WHEN hand = 0 THEN 'Grasper'
                    WHEN id %% 500 = 250 AND slot = 85 THEN 'Morcellator'
                    WHEN random() < 0.1 THEN 'Irrigator'
                    WHEN random() < 0.05 THEN 'Other'
                    WHEN slot BETWEEN 30 AND 33 AND id %% 3 = 0 THEN 'Clipper'
                    WHEN slot BETWEEN 34 AND 35 THEN 'Scissors'
                    WHEN slot BETWEEN 65 AND 80 AND id %% 3 > 0 THEN 'Needle-Holder'
                    WHEN slot > 86 THEN 'Specimen-Bag'
                    WHEN slot %% 7 = 0 THEN 'Bipolar' ELSE 'Hook' END AS name
          FROM generate_series(%(first)s, %(last)s) id, generate_series(0, 89) slot, generate_series(0, 1) hand) drawn
  JOIN store.instrument USING (name) ORDER BY 1, 2;
INSERT INTO store.instance
SELECT run_id, frame, track_id, frame * 40, 0.9, 100, 100, 900, 700, 800, 600, 900, 700, false
  FROM (SELECT run_id, track_id,
               generate_series(first_frame, CASE WHEN run_id <= %(last_whole)s THEN last_frame ELSE first_frame END, 25) AS frame
          FROM store.track WHERE run_id BETWEEN %(first)s AND %(last)s) sighting;
INSERT INTO store.mask
SELECT run_id, frame_index, track_id, 90000, 1080, 1920, repeat(md5(frame_index::text), 25)
  FROM generate_series(%(first)s, %(last)s) id, LATERAL (SELECT * FROM store.instance WHERE run_id = id OFFSET 0) i
 WHERE id %% 100 = 0;

INSERT INTO store.presence
SELECT instrument_id, run_id, range_agg(int8range(first_ms, last_ms + 1000)), sum(hits)
  FROM store.track WHERE run_id BETWEEN %(first)s AND %(last)s GROUP BY 1, 2;
UPDATE store.video SET live_run_id = video_id WHERE video_id BETWEEN %(first)s AND %(last)s;
