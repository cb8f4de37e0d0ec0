-- What people have entered: annotations, of which marks and named intervals are two kinds, and those that need attention.

-- A video's length can change a little when it is indexed, because until then only its header's is known.
CREATE OR REPLACE FUNCTION store.length_tolerance_ms() RETURNS int LANGUAGE sql IMMUTABLE RETURN 1000;

-- Each piece in its operation's time. The times are null if none of its footage is in the operation any more.
CREATE OR REPLACE VIEW store.placed_piece AS
SELECT a.annotation_id, a.position, a.video_id, v.operation_id, p.part,
       p.offset_ms + a.start_ms AS start_ms, p.offset_ms + a.end_ms - greatest(a.end_ms - p.duration_ms, 0) AS end_ms,
       p.part IS NOT NULL AND a.end_ms <= p.duration_ms + store.length_tolerance_ms() AS is_whole
  FROM store.annotation_piece a
  JOIN store.video v USING (video_id)
  LEFT JOIN store.part p ON (p.operation_id, p.video_id) = (v.operation_id, v.video_id) AND a.start_ms < p.duration_ms;

-- The join is lateral, so that a query for one operation reads only that operation's annotations.
CREATE OR REPLACE VIEW archive.annotations AS
SELECT annotation_id, a.kind, a.name, o.pseudonym AS operation,
       CASE WHEN s.is_in_order THEN s.start_ms END AS start_ms, CASE WHEN s.is_in_order THEN s.end_ms END AS end_ms,
       CASE WHEN s.start_ms IS NULL THEN 'its footage was replaced or is gone'
            WHEN NOT s.is_in_order THEN 'its parts are now in another order'
            WHEN NOT s.is_whole THEN 'some of its footage was replaced or is gone'
            WHEN EXISTS (SELECT FROM store.placed_piece other
                          WHERE other.annotation_id = s.annotation_id AND other.operation_id <> s.operation_id)
            THEN 'some of its footage now belongs to another operation'
            WHEN EXISTS (SELECT FROM store.part p
                          WHERE p.operation_id = s.operation_id AND p.part BETWEEN s.first_part AND s.last_part
                            AND p.duration_ms > 0 AND p.video_id <> ALL (s.video_ids))
            THEN 'a part that was added later lies within it'
            WHEN a.kind = 'interval' AND EXISTS (
                 SELECT FROM store.placed_piece other JOIN store.annotation twin USING (annotation_id)
                  WHERE other.operation_id = s.operation_id AND other.part IS NOT NULL
                    AND twin.annotation_id <> a.annotation_id AND (twin.kind, twin.name) = (a.kind, a.name))
            THEN 'its operation has another interval of this name' END AS problem,
       a.created_at
  FROM store.operation o
  JOIN LATERAL (
        SELECT annotation_id, operation_id, min(start_ms) AS start_ms, max(end_ms) AS end_ms,
               min(part) AS first_part, max(part) AS last_part, every(is_whole) AS is_whole,
               array_agg(video_id) AS video_ids,
               array_agg(part ORDER BY position) FILTER (WHERE part IS NOT NULL)
               = array_agg(part ORDER BY part) FILTER (WHERE part IS NOT NULL) AS is_in_order
          FROM store.placed_piece WHERE operation_id = o.operation_id GROUP BY annotation_id, operation_id) s ON true
  JOIN store.annotation a USING (annotation_id);
COMMENT ON VIEW archive.annotations IS
    'What people have said about stretches of footage: a row for each annotation and operation that it lies in.';

CREATE OR REPLACE VIEW archive.intervals AS
SELECT pseudonym AS operation, 'whole operation' AS interval_name, 0::bigint AS start_ms, duration_ms AS end_ms,
       NULL AS problem
  FROM store.operation WHERE parts > 0
 UNION ALL
SELECT operation, name, start_ms, end_ms, problem
  FROM archive.annotations WHERE kind = 'interval' AND start_ms IS NOT NULL;
COMMENT ON VIEW archive.intervals IS
    'Each whole operation, and each stretch that `indexer interval` has named.';

CREATE OR REPLACE VIEW archive.needs_attention AS
SELECT operation, kind, name, annotation_id, problem FROM archive.annotations WHERE problem IS NOT NULL
 UNION ALL
SELECT o.pseudonym, 'audit', format('answers for video %s', video_id), NULL, 'its footage was replaced or is gone'
  FROM store.video JOIN store.operation o USING (operation_id)
 WHERE withdrawn AND video_id IN (SELECT video_id FROM store.audit);
COMMENT ON VIEW archive.needs_attention IS
    'What people have entered, where the archive has changed so that a person should look at it again.';
