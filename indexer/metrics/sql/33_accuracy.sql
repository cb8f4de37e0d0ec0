-- The model's accuracy on this archive, from the frames that people have reviewed.

-- The normal distribution's quantile for a 95% confidence interval.
CREATE OR REPLACE FUNCTION store.confidence_z() RETURNS numeric LANGUAGE sql IMMUTABLE RETURN 1.96;

-- Returns the lower (side -1) or upper (side 1) limit of Wilson's confidence interval for a proportion.
CREATE OR REPLACE FUNCTION store.wilson(hits float, trials float, side int) RETURNS real LANGUAGE sql IMMUTABLE
RETURN (hits + store.confidence_z() ^ 2 / 2
        + side * store.confidence_z() * sqrt(hits * (trials - hits) / nullif(trials, 0) + store.confidence_z() ^ 2 / 4))
       / (trials + store.confidence_z() ^ 2);

CREATE OR REPLACE VIEW archive.audit AS
SELECT a.video_id, a.frame_index, a.visible, a.reviewed_at,
       ARRAY(SELECT DISTINCT n.name
               FROM store.instance i JOIN store.track t USING (run_id, track_id) JOIN store.instrument n USING (instrument_id)
              WHERE i.run_id = v.live_run_id AND i.frame_index = a.frame_index) AS found
  FROM store.audit a
  JOIN store.video v USING (video_id)
 WHERE EXISTS (SELECT FROM store.chunk c
                WHERE c.run_id = v.live_run_id
                  AND c.states[array_position(c.frame_indexes, a.frame_index)] = store.state_surgery());
COMMENT ON VIEW archive.audit IS
    'Each reviewed frame that the live rows have analysed: what a reviewer saw, and what the model found.';

CREATE OR REPLACE VIEW archive.accuracy AS
WITH reviewed AS MATERIALIZED (TABLE archive.audit)
SELECT instrument, frames, visible, found, agreed,
       (agreed::float / nullif(found, 0))::real AS precision,
       store.wilson(agreed, found, -1) AS precision_low, store.wilson(agreed, found, 1) AS precision_high,
       (agreed::float / nullif(visible, 0))::real AS recall,
       store.wilson(agreed, visible, -1) AS recall_low, store.wilson(agreed, visible, 1) AS recall_high
  FROM (SELECT n.name AS instrument, count(*) AS frames,
               count(*) FILTER (WHERE n.name = ANY(r.visible)) AS visible,
               count(*) FILTER (WHERE n.name = ANY(r.found)) AS found,
               count(*) FILTER (WHERE n.name = ANY(r.visible) AND n.name = ANY(r.found)) AS agreed
          FROM store.instrument n, reviewed r GROUP BY n.instrument_id ORDER BY n.instrument_id) counted
 WHERE visible + found > 0;
COMMENT ON VIEW archive.accuracy IS
    'Each instrument''s precision and recall on this archive, from the audit, with 95% intervals.';
