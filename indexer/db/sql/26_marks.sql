-- Marks. A single moment is stored as a stretch of one millisecond, so every query can treat both alike.

CREATE OR REPLACE VIEW archive.marks AS
SELECT annotation_id AS mark_id, placed.operation, placed.name, placed.kind,
       CASE WHEN start_ms IS NOT NULL THEN row_number() OVER (
            PARTITION BY placed.operation, placed.name, a.author ORDER BY start_ms, annotation_id) END AS occurrence,
       start_ms, end_ms, nullif(end_ms - start_ms, 1) AS duration_ms,
       a.severity, a.comment, a.author, a.created_at, a.changed_at, problem
  FROM archive.annotations placed JOIN store.annotation a USING (annotation_id)
 WHERE placed.kind IN ('mark', 'interval');
COMMENT ON VIEW archive.marks IS
    'Each stretch or moment that a person has marked, including the named intervals.';

-- Each author has a row of their own, because two assessors may have marked the same stitches.
CREATE OR REPLACE VIEW archive.mark_totals AS
SELECT operation, name, author, count(*) AS occurrences, sum(duration_ms)::bigint AS total_ms,
       round(avg(duration_ms))::bigint AS mean_ms,
       round(percentile_cont(0.5) WITHIN GROUP (ORDER BY duration_ms))::bigint AS median_ms,
       min(duration_ms) AS shortest_ms, max(duration_ms) AS longest_ms
  FROM archive.marks WHERE problem IS NULL GROUP BY operation, name, author;
COMMENT ON VIEW archive.mark_totals IS
    'For each operation, name and author, how many marks there are and how long they last. Marks that need attention are left out.';

-- Every search reads this view, so it does not work out where each mark lies.
CREATE OR REPLACE VIEW archive.mark_names AS
SELECT name, count(DISTINCT annotation_id) AS occurrences
  FROM store.annotation
  JOIN store.annotation_piece USING (annotation_id)
  JOIN archive.videos USING (video_id)
 WHERE kind IN ('mark', 'interval') GROUP BY name;
COMMENT ON VIEW archive.mark_names IS 'Each name that marks have.';
