-- The stretches of an operation that a person has named.

CREATE OR REPLACE VIEW archive.intervals AS
SELECT pseudonym AS operation, 'whole operation' AS interval_name, 0::bigint AS start_ms, duration_ms AS end_ms
  FROM store.operation WHERE parts > 0
 UNION ALL
SELECT o.pseudonym, i.name, p.offset_ms + i.start_ms, p.offset_ms + i.start_ms + i.length_ms
  FROM store.named_interval i JOIN store.part p USING (video_id) JOIN store.operation o USING (operation_id);
COMMENT ON VIEW archive.intervals IS
    'Each whole operation, and each stretch that `indexer interval` has named.';
