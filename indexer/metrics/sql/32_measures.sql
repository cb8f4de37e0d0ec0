-- The measures of quality. indexer.metrics.definitions has each one's label, unit and meaning.

-- The indexed parts that a stretch of an operation touches, with the stretch in each one's own time.
CREATE OR REPLACE FUNCTION store.parts_between(of_operation int, from_ms bigint, to_ms bigint)
RETURNS TABLE (run_id int, offset_ms bigint, own_from bigint, own_to bigint, is_whole boolean)
LANGUAGE sql STABLE AS $$
SELECT run_id, offset_ms, from_ms - offset_ms, to_ms - offset_ms, from_ms <= offset_ms AND to_ms >= offset_ms + duration_ms
  FROM store.part
 WHERE operation_id = of_operation AND run_id IS NOT NULL AND offset_ms < to_ms AND offset_ms + duration_ms > from_ms
$$;

-- Tells why the way in which a stretch was indexed rules out motion or smoothness, and which rate would mend that.
CREATE OR REPLACE FUNCTION store.sampling_limits(of_operation int, from_ms bigint, to_ms bigint,
                                                 OUT no_motion text, OUT no_smoothness text, OUT needs_fps int)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    has_flow boolean;
    sample_rate float;
    recorded_rate float;
    min_rate float;
    reason text;
BEGIN
    SELECT every(c.spec -> 'methods' ? 'motion'), sum(next_sample) * 1000.0 / greatest(sum(end_ms), 1), min(frame_rate)
      INTO has_flow, sample_rate, recorded_rate
      FROM store.parts_between(of_operation, from_ms, to_ms) JOIN store.run USING (run_id)
      JOIN store.recipe c USING (recipe_id);
    IF sample_rate < store.min_motion_rate() THEN
        SELECT store.motion_fps(), store.min_motion_rate() INTO needs_fps, min_rate;
    ELSIF sample_rate < store.min_smoothness_rate() THEN
        SELECT store.smoothness_fps(), store.min_smoothness_rate() INTO needs_fps, min_rate;
    END IF;
    IF recorded_rate < min_rate THEN
        reason := format('It needs %s frames a second, and the recording has only %s.', needs_fps, round(recorded_rate));
        needs_fps := NULL;
    ELSIF needs_fps IS NOT NULL THEN
        reason := format('It needs %s frames a second, and fewer were analysed.', needs_fps);
    END IF;
    IF sample_rate < store.min_motion_rate() THEN
        no_motion := reason;
    ELSIF NOT has_flow THEN
        no_motion := 'An earlier method measured it, whose figures were mostly noise. `indexer upgrade` measures it again.';
        needs_fps := NULL;
    ELSE
        no_smoothness := reason;
    END IF;
END $$;

-- Returns how often one type of instrument left view, and the next thing to happen was that another type came.
CREATE OR REPLACE FUNCTION store.instrument_changes(of_operation int, asked int8multirange) RETURNS bigint
LANGUAGE sql STABLE AS $$
SELECT count(*) FILTER (WHERE is_change)
  FROM (SELECT comes AND NOT lag(comes) OVER w AND instrument_id <> lag(instrument_id) OVER w AS is_change
          FROM store.usage, unnest(used_ms * asked) span,
       LATERAL (VALUES (lower(span), true), (upper(span), false)) e (at_ms, comes)
         WHERE operation_id = of_operation
        WINDOW w AS (ORDER BY at_ms, comes, instrument_id)) events
$$;

CREATE OR REPLACE FUNCTION store.per_minute(events numeric, during_ms numeric) RETURNS real LANGUAGE sql IMMUTABLE
RETURN CASE WHEN during_ms >= store.min_rate_ms() THEN events * 60000 / during_ms END;

CREATE OR REPLACE FUNCTION archive.measures_between(of_operation text, from_ms bigint, to_ms bigint)
RETURNS TABLE (instrument text, analysed_ms bigint, in_use_ms bigint, idle_ms bigint, changes bigint,
               tracked_ms bigint, path_length real, mean_speed real, sudden_movements bigint, coordination real,
               sparc real, ldlj real, needs_fps int,
               in_use_share real, idle_share real, changes_per_minute real, sudden_per_minute real, measured_share real,
               motion_withheld text, coordination_withheld text, smoothness_withheld text)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
SET plan_cache_mode = force_generic_plan AS $$
#variable_conflict use_column
DECLARE
    o store.operation;
    asked constant int8multirange := int8multirange(int8range(from_ms, to_ms));
    analysed int8multirange;
    total_ms bigint;
    change_count bigint;
    limits record;
BEGIN
    SELECT * INTO o FROM store.shown_operation WHERE pseudonym = of_operation;
    analysed := o.analysed_ms * asked;
    IF analysed IS NULL OR isempty(analysed) THEN
        RETURN;
    END IF;
    total_ms := store.length_of(analysed);
    change_count := store.instrument_changes(o.operation_id, asked);
    SELECT * INTO limits FROM store.sampling_limits(o.operation_id, from_ms, to_ms);
    -- In each of these, the id 0 stands for all instruments together.
    RETURN QUERY
    WITH part AS (SELECT * FROM store.parts_between(o.operation_id, from_ms, to_ms) WHERE limits.no_motion IS NULL),
    used AS (
        SELECT instrument_id, used_ms * asked AS spans FROM store.usage
         WHERE operation_id = o.operation_id AND used_ms && asked),
    seen AS (
        SELECT coalesce(instrument_id, 0) AS id, coalesce(range_agg(span), '{}') AS spans
          FROM used, unnest(spans) span GROUP BY ROLLUP (instrument_id)),
    measured AS (
        SELECT (sums).instrument_id, range_agg(int8range(lower(span) + offset_ms, upper(span) + offset_ms)) AS spans
          FROM part JOIN store.motion USING (run_id), unnest(measured_ms) span GROUP BY 1),
    covered AS (
        SELECT coalesce(instrument_id, 0) AS id,
               coalesce(sum(store.length_of(u.spans * m.spans)), 0) / sum(store.length_of(u.spans)) AS share
          FROM used u LEFT JOIN measured m USING (instrument_id)
         WHERE instrument_id <> store.bag_id() AND limits.no_motion IS NULL GROUP BY ROLLUP (instrument_id)),
    moved AS (
        SELECT CASE WHEN grouping(instrument_id) = 1 THEN 0 ELSE instrument_id END AS id, sum(tracked_ms) AS tracked_ms,
               sum(path) AS path, sum(sudden) AS sudden, sum(pairs) AS pairs,
               store.speed_correlation(sum(pairs), sum(left_sum), sum(right_sum), sum(left_squares), sum(right_squares),
                                       sum(products)) AS coordination
          FROM part p,
       LATERAL (SELECT (sums).* FROM store.motion WHERE run_id = p.run_id AND p.is_whole
                 UNION ALL
                SELECT (sums).* FROM store.sum_track_motion(p.run_id, p.own_from, p.own_to) WHERE NOT p.is_whole) m
         GROUP BY ROLLUP (instrument_id)),
    smooth AS (
        SELECT coalesce(instrument_id, 0) AS id, count(*) AS movements,
               percentile_cont(0.5) WITHIN GROUP (ORDER BY sparc) AS sparc,
               percentile_cont(0.5) WITHIN GROUP (ORDER BY ldlj) AS ldlj
          FROM part p JOIN store.movement USING (run_id)
         WHERE start_ms >= p.own_from AND end_ms <= p.own_to GROUP BY ROLLUP (instrument_id))
    SELECT n.name, total_ms, in_view_ms, without_ms, own_changes, m.tracked_ms::bigint, shown.path::real,
           (shown.path * 1000 / m.tracked_ms)::real, shown.sudden::bigint,
           CASE WHEN no_coordination IS NULL THEN m.coordination::real END,
           CASE WHEN no_smoothness IS NULL THEN h.sparc::real END, CASE WHEN no_smoothness IS NULL THEN h.ldlj::real END,
           limits.needs_fps, (store.length_of(s.spans * analysed)::float / total_ms)::real, (without_ms::float / total_ms)::real,
           store.per_minute(own_changes, total_ms), store.per_minute(shown.sudden, m.tracked_ms), c.share::real,
           no_motion, no_coordination, no_smoothness
      FROM seen s
      LEFT JOIN covered c USING (id)
      LEFT JOIN moved m USING (id)
      LEFT JOIN smooth h USING (id)
      LEFT JOIN store.instrument n ON n.instrument_id = id
     CROSS JOIN LATERAL (
           SELECT store.length_of(s.spans) AS in_view_ms, CASE WHEN id = 0 THEN change_count END AS own_changes,
                  CASE WHEN id = 0 THEN store.length_of(analysed - s.spans) END AS without_ms,
                  CASE WHEN id = store.bag_id() THEN 'The motion of a bag is not measured.'
                       WHEN limits.no_motion IS NOT NULL THEN limits.no_motion
                       WHEN coalesce(m.tracked_ms, 0) < store.min_tracked_ms()
                       THEN format('Less than %s s of motion could be measured.', store.min_tracked_ms() / 1000)
                       WHEN coalesce(c.share, 0) < store.min_measured_share()
                       THEN format('Motion could be measured for less than %s%% of the time in view.',
                                   store.min_measured_share() * 100) END AS no_motion) own
     CROSS JOIN LATERAL (
           SELECT CASE WHEN id <> 0 THEN NULL
                       WHEN no_motion IS NOT NULL THEN no_motion
                       WHEN m.pairs < store.min_coordination_ticks()
                       THEN format('Two instruments were measured together for less than %s s.',
                                   store.min_coordination_ticks() * store.tick_ms() / 1000)
                       WHEN m.coordination IS NULL THEN 'The speed of one of the two instruments hardly changed.'
                  END AS no_coordination,
                  coalesce(no_motion, limits.no_smoothness, CASE WHEN coalesce(h.movements, 0) < store.min_movements()
                       THEN format('There were fewer than %s movements from rest to rest.', store.min_movements()) END)
                  AS no_smoothness) reasons
      LEFT JOIN LATERAL (SELECT m.path, m.sudden WHERE no_motion IS NULL) shown ON true
     ORDER BY id;
END $$;
COMMENT ON FUNCTION archive.measures_between IS
    'The rows of archive.measures, for any stretch of an operation.';

CREATE OR REPLACE VIEW archive.measures AS
SELECT i.operation, i.interval_name, m.*
  FROM archive.intervals i, archive.measures_between(i.operation, i.start_ms, i.end_ms) m;
COMMENT ON VIEW archive.measures IS
    'For each interval, a row for each instrument in use, and one with a null instrument for all together. A null measure is unknown or withheld, and never 0.';
