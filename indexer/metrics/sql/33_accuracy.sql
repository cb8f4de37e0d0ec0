-- The model's accuracy on this archive, from the frames that people have reviewed.
-- Frames of rare instruments are drawn more often than others (see db/audit_sampling.py), so each frame has a weight.

-- The normal distribution's quantile for a 95% confidence interval.
CREATE OR REPLACE FUNCTION store.confidence_z() RETURNS numeric LANGUAGE sql IMMUTABLE RETURN 1.96;

-- Returns the lower (side -1) or upper (side 1) limit of Wilson's confidence interval for a proportion.
CREATE OR REPLACE FUNCTION store.wilson(hits float, trials float, side int) RETURNS real LANGUAGE sql IMMUTABLE
RETURN (hits + store.confidence_z() ^ 2 / 2
        + side * store.confidence_z() * sqrt(hits * (trials - hits) / nullif(trials, 0) + store.confidence_z() ^ 2 / 4))
       / (trials + store.confidence_z() ^ 2);

-- Returns a confidence limit of hits / (hits + errors), which are sums of weights. Each sum is turned into a number of
-- frames by the weight that such a frame typically has, and Wilson's limit for those numbers is weighted again.
-- So it allows for errors with a large weight even if none was drawn. With equal weights it is Wilson's limit.
CREATE OR REPLACE FUNCTION store.weighted_limit(hits float, hit_weight float, errors float, error_weight float, side int)
RETURNS real LANGUAGE sql IMMUTABLE
RETURN (SELECT share * hit_weight / (share * hit_weight + (1 - share::float) * error_weight)
          FROM store.wilson(hits / hit_weight, hits / hit_weight + errors / error_weight, side) share);

-- Returns Beale's ratio estimate of hits / total, from sums of weights and of their squares. The plain ratio is too
-- high where errors are few and have large weights. With equal weights the two are the same.
CREATE OR REPLACE FUNCTION store.weighted_share(hits float, hit_squares float, total float, total_squares float)
RETURNS real LANGUAGE sql IMMUTABLE
RETURN (hits * total + hit_squares) / nullif(total * total + total_squares, 0);

-- A frame's weight is the inverse of its chance to be among the reviewed ones, scaled to be about 1. No frame is
-- drawn twice, which matters once a small archive runs out of a rare instrument's frames. So that chance is
-- 1 - exp(-chance in one draw * draws), where the draws include those that met a reviewed frame (Rosen, 1972).
CREATE OR REPLACE VIEW store.weighted_audit AS
WITH analysed AS (
    SELECT sum(upper(span) - lower(span))::float AS ms FROM store.operation, unnest(analysed_ms) span
     WHERE operation_id NOT IN (SELECT operation_id FROM store.withheld_operation)),
drawn AS (
    SELECT a.video_id, a.frame_index, a.visible, a.reviewed_at, a.relative_chance, r.run_id, r.recipe_id,
           a.relative_chance * greatest(r.end_ms, 1) / r.next_sample / analysed.ms AS chance
      FROM analysed, store.audit a JOIN store.video v USING (video_id) JOIN store.run r ON r.run_id = v.live_run_id
     WHERE v.video_id NOT IN (SELECT video_id FROM store.withheld_video)
       AND store.state_surgery() = (SELECT states[array_position(frame_indexes, a.frame_index)] FROM store.chunk c
                                     WHERE c.run_id = r.run_id AND frame_indexes[1] <= a.frame_index
                                     ORDER BY frame_indexes[1] DESC LIMIT 1)),
tried AS (
    SELECT *, 1 / greatest(chance, 1 + chance - sum(chance) OVER (ORDER BY reviewed_at, video_id, frame_index)) AS draws
      FROM drawn)
SELECT video_id, frame_index, visible, reviewed_at, run_id, recipe_id,
       expected / (1 - exp(-least(expected, 50))) / relative_chance AS weight
  FROM (SELECT *, chance * sum(draws) OVER () AS expected FROM tried) every_frame;

-- A type counts as Other if the model cannot name it, or if it was taught later and so could not be ticked.
CREATE OR REPLACE VIEW archive.audit AS
WITH recognised AS MATERIALIZED (SELECT recipe_id, array_agg(name) AS names FROM store.recognised_name GROUP BY 1),
taught AS MATERIALIZED (
    SELECT name, min(created_at) AS since FROM store.instrument JOIN store.annotation USING (name)
      JOIN store.example USING (annotation_id) WHERE is_from_teaching GROUP BY name)
SELECT a.video_id, a.frame_index, a.visible, a.reviewed_at, f.found,
       ARRAY(SELECT DISTINCT CASE WHEN name = ANY(recognised.names) THEN name ELSE 'Other' END
               FROM unnest(a.visible) name) AS counted_visible,
       ARRAY(SELECT DISTINCT CASE WHEN since > a.reviewed_at AND name <> ALL(a.visible) THEN 'Other' ELSE name END
               FROM unnest(f.found) name LEFT JOIN taught USING (name)) AS counted_found,
       a.weight
  FROM store.weighted_audit a JOIN recognised USING (recipe_id),
LATERAL (SELECT ARRAY(SELECT DISTINCT n.name
                        FROM store.instance i JOIN store.track t USING (run_id, track_id)
                        JOIN store.instrument n USING (instrument_id)
                       WHERE i.run_id = a.run_id AND i.frame_index = a.frame_index) AS found OFFSET 0) f;
COMMENT ON VIEW archive.audit IS
    'Each reviewed frame that the live rows have analysed: what a reviewer saw, and what the model found.';

CREATE OR REPLACE VIEW archive.accuracy AS
WITH reviewed AS MATERIALIZED (SELECT counted_visible, counted_found, weight FROM archive.audit),
judged AS (
    SELECT instrument_id, name, weight, name = ANY(counted_visible) AS is_visible, name = ANY(counted_found) AS is_found
      FROM store.instrument, reviewed),
sums AS (
    SELECT instrument_id, name, count(*) AS frames, count(*) FILTER (WHERE is_visible) AS visible,
           count(*) FILTER (WHERE is_found) AS found, count(*) FILTER (WHERE is_visible AND is_found) AS agreed,
           sum(weight * (is_found AND is_visible)::int) AS hits,
           sum(weight * (is_found AND NOT is_visible)::int) AS mistakes,
           sum(weight * (is_visible AND NOT is_found)::int) AS misses,
           sum(weight ^ 2 * (is_found AND is_visible)::int) AS hit_squares,
           sum(weight ^ 2 * is_found::int) AS found_squares, sum(weight ^ 2 * is_visible::int) AS visible_squares,
           coalesce(sum(weight ^ 2) FILTER (WHERE is_found) / sum(weight) FILTER (WHERE is_found),
                    max(weight)) AS found_weight,
           coalesce(sum(weight ^ 2) FILTER (WHERE NOT is_found) / sum(weight) FILTER (WHERE NOT is_found),
                    max(weight)) AS other_weight
      FROM judged GROUP BY instrument_id, name)
SELECT name AS instrument, frames, visible, found, agreed,
       store.weighted_share(hits, hit_squares, hits + mistakes, found_squares) AS precision,
       store.weighted_limit(hits, found_weight, mistakes, found_weight, -1) AS precision_low,
       store.weighted_limit(hits, found_weight, mistakes, found_weight, 1) AS precision_high,
       store.weighted_share(hits, hit_squares, hits + misses, visible_squares) AS recall,
       store.weighted_limit(hits, found_weight, misses, other_weight, -1) AS recall_low,
       store.weighted_limit(hits, found_weight, misses, other_weight, 1) AS recall_high
  FROM sums WHERE visible + found > 0 ORDER BY instrument_id;
COMMENT ON VIEW archive.accuracy IS
    'Each instrument''s precision and recall on this archive, from the audit''s weighted frames, with 95% intervals.';
