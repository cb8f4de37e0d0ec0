-- An operation's timeline is its videos end to end. Triggers keep it in step with the live runs.

CREATE OR REPLACE FUNCTION store.length_of(spans int8multirange) RETURNS bigint LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    RETURN (SELECT coalesce(sum(upper(span) - lower(span)), 0) FROM unnest(spans) span);
END $$;

-- Bridges gaps of up to bridge_ms, then drops spans of up to blip_ms.
CREATE OR REPLACE FUNCTION store.smoothed(spans int8multirange, bridge_ms int, blip_ms int) RETURNS int8multirange
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    RETURN (SELECT coalesce(range_agg(int8range(lower(joined), upper(joined) - bridge_ms)), '{}')
              FROM unnest((SELECT range_agg(int8range(lower(span), upper(span) + bridge_ms)) FROM unnest(spans) span)) joined
             WHERE upper(joined) - bridge_ms - lower(joined) > blip_ms);
END $$;

CREATE OR REPLACE FUNCTION store.refresh_operations(ids int[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    id int;
    bridge_ms int;
    blip_ms int;
BEGIN
    FOREACH id IN ARRAY ids LOOP
        -- Of two parts that finish together, the second waits here and then sees the first.
        PERFORM FROM store.operation WHERE operation_id = id FOR NO KEY UPDATE;
        CONTINUE WHEN NOT FOUND;
        DELETE FROM store.part WHERE operation_id = id;
        DELETE FROM store.usage WHERE operation_id = id;
        INSERT INTO store.part
        SELECT id, video_id, row_number() OVER w, sum(duration_ms) OVER w - duration_ms, duration_ms, live_run_id
          FROM store.video WHERE operation_id = id AND NOT withdrawn WINDOW w AS (ORDER BY position, video_id);

        UPDATE store.operation o
           SET (recorded_at, duration_ms, parts, live_parts, recipe_id, model, fps, sample_rate) = (
               SELECT min(v.recorded_at), sum(v.duration_ms), count(*), count(r.run_id), max(r.recipe_id),
                      CASE WHEN count(DISTINCT c.sha256) = 1 THEN min(c.spec -> 'model' ->> 'name') END,
                      CASE WHEN count(DISTINCT r.fps) = 1 THEN min(r.fps) END,
                      min(r.next_sample * 1000.0 / greatest(r.end_ms, 1))
                 FROM store.video v
                 LEFT JOIN store.run r ON r.run_id = v.live_run_id
                 LEFT JOIN store.recipe c USING (recipe_id)
                WHERE v.operation_id = id AND NOT v.withdrawn),
               analysed_ms = (
               SELECT coalesce(range_agg(int8range(lower(span) + offset_ms, upper(span) + offset_ms)), '{}')
                 FROM store.part p JOIN store.run r USING (run_id), unnest(r.analysed_ms) span
                WHERE p.operation_id = id)
         WHERE operation_id = id;

        SELECT (spec ->> 'bridge_seconds')::float * 1000, (spec ->> 'blip_seconds')::float * 1000 INTO bridge_ms, blip_ms
          FROM store.recipe JOIN store.operation USING (recipe_id) WHERE operation_id = id;
        CONTINUE WHEN NOT FOUND;
        INSERT INTO store.usage
        SELECT instrument_id, id, store.length_of(used_ms), instances, used_ms
          FROM (SELECT instrument_id, sum(s.instances) FILTER (WHERE place = 1) AS instances,
                       store.smoothed(range_agg(int8range(lower(span) + offset_ms, upper(span) + offset_ms)),
                                      bridge_ms, blip_ms) AS used_ms
                  FROM store.part p JOIN store.presence s USING (run_id), unnest(s.seen_ms) WITH ORDINALITY u (span, place)
                 WHERE p.operation_id = id GROUP BY instrument_id) seen;
    END LOOP;
END $$;

CREATE OR REPLACE FUNCTION store.refresh_for_new_videos() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM store.refresh_operations(ARRAY(SELECT DISTINCT operation_id FROM added ORDER BY 1));
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER refresh_new AFTER INSERT ON store.video REFERENCING NEW TABLE AS added
   FOR EACH STATEMENT EXECUTE FUNCTION store.refresh_for_new_videos();

-- A grouping and not a join, because a plan that was made for one row would take the square of many.
CREATE OR REPLACE FUNCTION store.refresh_for_changed_videos() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM store.refresh_operations(ARRAY(
        SELECT DISTINCT operation_id FROM (TABLE earlier UNION ALL TABLE later) both_states
         GROUP BY video_id, operation_id, position, recorded_at, duration_ms, withdrawn, live_run_id
        HAVING count(*) = 1 ORDER BY 1));
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER refresh_changed AFTER UPDATE ON store.video REFERENCING OLD TABLE AS earlier NEW TABLE AS later
   FOR EACH STATEMENT EXECUTE FUNCTION store.refresh_for_changed_videos();
